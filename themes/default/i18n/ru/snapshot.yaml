reason.not-captured: Нет в снимке
snapshot.from: Снимок от {time}
snapshot.scan: Что было не так в кластере
snapshot.output: В снимке
snapshot.saved: Снимок сохранён в {file} ({size})
snapshot.nothing: Ничего не сохранено.
snapshot.holds: Что в нём есть
snapshot.count: Количество
snapshot.namespaces: Пространства имён
snapshot.many-namespaces:
  one: "{count} пространство имён"
  few: "{count} пространства имён"
  many: "{count} пространств имён"
  other: "{count} пространства имён"
snapshot.masked: Учётные данные и значения env скрыты. Имена, образы, адреса и остальной текст логов видны, поэтому передавайте снимок только тем, кому их можно показать.
snapshot.left-out: "Руководства целиком выполнены для первых {limit} находок. Для остальных ({rest}) сохранены причины, а вывода проверок может не быть."
snapshot.manual: "Эти проверки выполняются только по запросу и не запускались; сохранить нужную можно через --manual ID: {ids}"
snapshot.altered: Без скрытых значений эти результаты меняются, поэтому снимок покажет их как непроверенные
snapshot.unread: Что не удалось прочитать
snapshot.open: Открыть можно где угодно, без кластера
