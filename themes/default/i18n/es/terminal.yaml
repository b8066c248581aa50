wait.time-up: Se acabó el tiempo ({time}).
link.served: "{address} (con «{command}»)"
run.not-run: Sin ejecutar
