wait.time-up: O tempo acabou ({time}).
link.served: "{address} (com “{command}”)"
run.not-run: Não executadas
