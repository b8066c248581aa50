title:
  pt: Guias de Kubernetes
  es: Guías de Kubernetes
  ru: Руководства по Kubernetes
  en: Kubernetes guides
defaultLanguage: pt
