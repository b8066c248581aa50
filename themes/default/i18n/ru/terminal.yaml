wait.time-up: Время ожидания истекло ({time}).
link.served: "{address} (после запуска «{command}»)"
run.not-run: Не запускались
