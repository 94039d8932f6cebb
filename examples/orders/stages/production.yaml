apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  STAGE: production
  PAYMENTS_URL: https://payments.example.com
