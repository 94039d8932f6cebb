# The rights of the private router. engine.yaml explains the format.

router-private:
  account: fission-router-private
  when: [multitenant]
  rules:
    # A caller's address gives its pod, and so its namespace.
    - {in: everywhere, group: "", resources: [pods], verbs: [get, list, watch]}
    # The engine's paths are ambiguous, and only the functions that exist say where one leads.
    - {in: everywhere, group: fission.io, resources: [fissiontenants, functions], verbs: [list, watch]}
