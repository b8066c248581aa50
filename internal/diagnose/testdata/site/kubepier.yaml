title: Runbooks
extends: builtin
