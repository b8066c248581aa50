wait.time-up: The time is up ({time}).
link.served: "{address} (with “{command}”)"
run.not-run: Not run
