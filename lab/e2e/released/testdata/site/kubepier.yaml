# yaml-language-server: $schema=schemas/kubepier.schema.json
title: Runbooks
defaultLanguage: en
# baseURL: https://example.com/runbooks/
# editURL: https://git.example.com/runbooks/edit/main/
