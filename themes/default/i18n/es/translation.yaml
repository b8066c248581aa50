page.stale: "El original cambió después de traducirse esta página, así que puede haber partes desactualizadas."
page.stale_link: "Leer el original: {language}"
