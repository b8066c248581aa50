page.stale: "O original mudou depois que esta página foi traduzida, e parte dela pode estar desatualizada."
page.stale_link: "Ler o original: {language}"
