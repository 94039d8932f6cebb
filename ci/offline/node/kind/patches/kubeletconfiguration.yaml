# This spares a round through systemd for each container.
cgroupDriver: cgroupfs
