apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  STAGE: staging
  PAYMENTS_URL: https://sandbox.payments.example.com
