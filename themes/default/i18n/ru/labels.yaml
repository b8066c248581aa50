label.capacity: Установлено
label.limit: Предел
label.log: Последние строки лога
label.message: Сообщение
label.node: Узел
label.node-fault: неисправность узла
label.node-gone: его узла больше нет
label.node-joining: узел вводится в работу
label.node-leaving: узел выводится
label.node-reserved: зарезервирован платформой
label.not-advertised: его не объявляет ни один узел
label.phase: Фаза
label.reason: Причина
label.resource: Ресурс
label.since: Начало
label.unhealthy: неисправные устройства
label.webhook: Вебхук
