version: 1
# Many Services are empty by design, so a scan reports one only if something shows that it should not be.
symptom: |
  !has(target.metadata.deletionTimestamp) &&
  (external ? askedByName(target) : empty && (askedByName(target) || shouldServe))

vars:
  SELECTOR: "podless ? column(likely, 'selector') : []"
  POSITION: lists.range(size(ports)).filter(i, ports[i] in unnamed)
  TARGET_PORT: sparePorts
  OWNER: workloads.map(w, workload(w).ref)

related:
  slices: {resource: endpointslices.discovery.k8s.io, labels: "'kubernetes.io/service-name=' + target.metadata.name"}
  selected: {resource: pods, labels: selector}
  pods: {resource: pods}
  services: {resource: services}
  deployments: {resource: deployments}
  statefulSets: {resource: statefulsets}
  daemonSets: {resource: daemonsets}
  replicaSets: {resource: replicasets}
  replicationControllers: {resource: replicationcontrollers}
  autoscalers: {resource: horizontalpodautoscalers.autoscaling}
  ingresses: {resource: ingresses.networking.k8s.io}
  mutating: {resource: mutatingwebhookconfigurations}
  validating: {resource: validatingwebhookconfigurations}
  apiServices: {resource: apiservices.apiregistration.k8s.io}

let:
  external: target.spec.?type.orValue('') == 'ExternalName'
  headless: target.spec.?clusterIP.orValue('') == 'None'
  selector: target.spec.?selector.orValue({})
  hasSelector: size(selector) > 0
  selectorText: selector.map(key, key + '=' + selector[key]).sort().join(',')
  ports: target.spec.?ports.orValue([])
  # A controller would undo a change to its Service.
  canEdit: controller(target).name == ''

  # Under publishNotReadyAddresses every endpoint is ready, and only `serving` tells of its Pod.
  readySlices: |
    slices.filter(s, s.?endpoints.orValue([]).exists(e, e.?conditions.?ready.orValue(true) && e.?conditions.?serving.orValue(true)))
  servedPorts: readySlices.map(s, s.?ports.orValue([])).flatten().map(p, p.?name.orValue('')).distinct()
  emptyPorts: ports.filter(p, !(p.?name.orValue('') in servedPorts))
  empty: size(readySlices) == 0 || size(emptyPorts) > 0
  shouldServe: size(live) > 0 || size(dependents) > 0 || podless && (size(wanting) > 0 || unclaimed && size(likely) > 0)

  # Who depends on it. A reader with rights in one namespace does without the cluster's objects.
  routes: |
    (readable(ingresses) ? ingresses : []).filter(i,
      (i.spec.?rules.orValue([]).map(r, r.?http.?paths.orValue([])).flatten().map(p, p.backend) + [i.spec.?defaultBackend.orValue({})])
        .exists(backend, backend.?service.?name.orValue('') == target.metadata.name))
  hooks: |
    (readable(mutating + validating) ? mutating + validating : []).map(c, c.?webhooks.orValue([])).flatten()
      .filter(w, has(w.clientConfig.service) && w.clientConfig.service.namespace + '/' + w.clientConfig.service.name == namespacedName(target))
  apis: |
    (readable(apiServices) ? apiServices : [])
      .filter(a, has(a.spec.service) && a.spec.service.namespace + '/' + a.spec.service.name == namespacedName(target))
  dependents: |
    routes.map(i, 'ingress/' + i.metadata.name) + hooks.map(w, 'webhook ' + w.name).distinct() + apis.map(a, 'apiservice/' + a.metadata.name)
  # Without these, requests to the API server itself fail.
  critical: size(apis) > 0 || hooks.exists(w, w.failurePolicy == 'Fail')
  summary: "{'selector': selectorText, 'used-by': dependents}"

  # No Pod matches.
  # A Job's Pod is not Ready, and rightly so, once one of its containers has finished.
  live: |
    !hasSelector ? [] : selected.filter(p, !(phase(p) in ['Succeeded', 'Failed']) &&
      (p.spec.restartPolicy == 'Always' || condition(p, 'Ready').status == 'True' || health(p).state != 'healthy'))
  podless: "!external && hasSelector && size(live) == 0"
  workloads: |
    (deployments + statefulSets + daemonSets + replicationControllers + replicaSets.filter(r, controller(r).kind != 'Deployment'))
      .filter(w, selects(selector, w.spec.template.?metadata.?labels.orValue({})))
  wanting: "workloads.filter(w, (w.kind == 'DaemonSet' ? w.?status.?desiredNumberScheduled : w.spec.?replicas).orValue(0) > 0)"
  stalled: wanting.filter(w, health(w).trouble || diagnosis(w).problem)
  atZero: podless && size(workloads) > 0 && size(wanting) == 0
  unclaimed: podless && size(selected) == 0 && size(workloads) == 0
  near: nearMisses(target, pods, services)
  likely: near.filter(m, !m.deliberate)
  # With a label less, the selector may take in Pods that are not the Service's.
  wouldSelect: pods.filter(p, !(phase(p) in ['Succeeded', 'Failed']) && selects(likely[0].selector, p.metadata.?labels.orValue({})))
  nearRows: |
    size(near) == 0 ? [compact(summary)] :
    (size(likely) > 0 ? likely : near).map(m, compact(merge(summary, {'pod': m.pod, 'lacks': m.lacks, 'has': m.has})))

  # Pods match. One that lacks a named port is no backend for it.
  declared: |
    live.map(p, {'pod': p, 'ports': containers(p).filter(c, c.role != 'init').map(c, c.spec.?ports.orValue([])).flatten()})
  podPorts: declared.map(d, d.ports).flatten().distinct()
  named: emptyPorts.filter(p, type(p.targetPort) == string)
  unnamed: |
    size(live) == 0 ? [] : named.filter(p, !podPorts.exists(q, q.?name.orValue('') == p.targetPort && q.protocol == p.protocol))
  sparePorts: |
    podPorts.filter(q, q.protocol == unnamed[0].protocol)
      .filter(q, !ports.exists(p, !(p in unnamed) && string(p.targetPort) in [string(q.containerPort), q.?name.orValue('')]))
      .map(q, q.containerPort).distinct()
  backends: |
    size(named) == 0 || size(named) < size(emptyPorts) ? live :
    declared.filter(d, d.ports.exists(q, named.exists(p, q.?name.orValue('') == p.targetPort && q.protocol == p.protocol))).map(d, d.pod)
  unready: backends.filter(p, condition(p, 'Ready').status != 'True' || has(p.metadata.deletionTimestamp))
  sample: unready.slice(0, math.least(size(unready), 50))
  # A Pod's own guide may know that its long wait is meant. That is no comfort to what depends on the Service.
  failing: sample.filter(p, diagnosis(p).problem || health(p).trouble && (!diagnosis(p).harmless || size(dependents) > 0))
  # The slices follow the Pods and the Service within a moment.
  settling: |
    now - timestamp(target.metadata.creationTimestamp) < duration('30s') ||
    backends.all(p, condition(p, 'Ready').status != 'True' || deletion(p).started ||
      now - timestamp(condition(p, 'Ready').lastTransitionTime) < duration('30s'))

causes:
  - id: selector-mismatch
    when: unclaimed && (size(likely) > 0 || size(dependents) > 0)
    evidence: nearRows
    fixes:
      set-selector: canEdit && size(column(likely, 'selector')) == 1 && likely.all(m, m.selector != '') && size(wouldSelect) == size(likely)
  - id: pods-not-ready
    when: "!external && size(failing) > 0"
    evidence: |
      failing.map(p, compact({'pod': p.metadata.name, 'message': health(p).message, 'used-by': dependents,
        'traffic': target.spec.?publishNotReadyAddresses.orValue(false) ? word('published') : ''}))
    explainedBy: failing
  - id: port-name
    when: "!external && (hasSelector ? size(unnamed) > 0 : size(readySlices) > 0)"
    evidence: |
      hasSelector ?
        unnamed.map(p, {'port': p.port, 'wants': p.targetPort + '/' + p.protocol,
          'declared': podPorts.map(q, q.?name.orValue('') + ':' + string(q.containerPort) + '/' + q.protocol)}) :
        emptyPorts.map(p, {'port': p.port, 'wants': '"' + p.?name.orValue('') + '"', 'declared': servedPorts.map(name, '"' + name + '"')})
    fixes:
      set-target-port: canEdit && size(unnamed) == 1
  - id: no-pods
    when: |
      podless && !unclaimed && (size(stalled) > 0 || atZero && critical || size(workloads) == 0 && size(dependents) > 0)
    evidence: |
      size(workloads) == 0 ? selected.map(p, compact(merge(summary, {'pod': p.metadata.name, 'phase': phase(p)}))) :
      (atZero ? workloads : stalled).map(w, compact(merge(summary,
        {'workload': workload(w).ref, 'replicas': w.spec.?replicas, 'message': atZero ? '' : health(w).message})))
    explainedBy: stalled + selected
  - id: no-selector
    when: "!external && !hasSelector && size(slices) == 0 && (!headless || size(dependents) > 0)"
    evidence: "compact({'slices': 0, 'used-by': dependents, 'managed-by': controller(target).ref})"
  - id: left-empty
    severity: suspected
    when: |
      !external && size(dependents) == 0 &&
      (hasSelector ? podless && size(workloads) == 0 && (size(selected) > 0 || size(likely) == 0) : headless && size(readySlices) == 0)
    evidence: "!hasSelector ? [{'slices': size(slices)}] : unclaimed ? nearRows : [compact(summary)]"
  - id: scaled-to-zero
    severity: info
    when: atZero && !critical
    evidence: "workloads.map(w, compact({'workload': workload(w).ref, 'replicas': 0, 'used-by': dependents}))"
    fixes:
      # An HPA that has a controller, such as KEDA, shows that the workload would be put back to zero.
      scale-up: |
        size(workloads) == 1 && workloads[0].kind in ['Deployment', 'StatefulSet'] && controller(workloads[0]).name == '' &&
        !autoscalers.exists(h, controller(h).name != '' && h.spec.scaleTargetRef.kind == workloads[0].kind && h.spec.scaleTargetRef.name == workloads[0].metadata.name)
  - id: starting
    severity: info
    when: |
      podless ? size(wanting) > 0 && size(stalled) == 0 :
      !external && size(backends) > 0 && size(failing) == 0 && settling
    evidence: |
      podless ? wanting.map(w, compact({'workload': workload(w).ref, 'message': health(w).message})) :
      sample.map(p, compact({'pod': p.metadata.name, 'message': health(p).message}))
  - id: external-name
    severity: info
    when: external
    evidence: target.spec.externalName
  - id: unrecognized
    fallback: true
    evidence: |
      slices.map(s, compact({'slice': s.metadata.name, 'endpoints': size(s.?endpoints.orValue([])),
        'managed-by': label(s, 'endpointslice.kubernetes.io/managed-by')})) +
      (readable(events) ? eventsFor(target, events) : []).filter(e, e.type == 'Warning').map(e, {'reason': e.reason, 'message': e.message})
