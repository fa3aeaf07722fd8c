# They expect the job `livingkb`, and a label `service` on each target. docs/how-to/monitor.md says what to do about each.
groups:
  - name: livingkb
    rules:
      # A stopped container has no target, so this looks for services that had one.
      - alert: ServiceDown
        expr: max by (service) (max_over_time(up{job="livingkb"}[1d])) unless on (service) livingkb_ready == 1
        for: 3m
        labels: {severity: page}
        annotations: {summary: "No replica of {{ $labels.service }} is ready."}
      - alert: ReplicaNotReady
        expr: livingkb_ready == 0
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "A replica of {{ $labels.service }} has lost a server or a consumer."}
      - alert: StageStalled
        expr: sum by (stage) (livingkb_consumer_lag) > 0 and sum by (stage) (increase(livingkb_messages_total[10m])) == 0
        for: 20m
        labels: {severity: page}
        annotations: {summary: "Messages wait for {{ $labels.stage }}, which finishes none."}
      - alert: StageRetrying
        expr: sum by (stage) (increase(livingkb_retries_total[5m])) > 0
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "Something that {{ $labels.stage }} needs keeps failing."}
      - alert: DeadLetters
        expr: sum by (stage) (increase(livingkb_messages_total{outcome="failed"}[15m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.stage }} gave up on a message."}
      - alert: WorkIsOld
        expr: max by (status) (livingkb_queue_age_seconds{status=~"received|approved"}) > 3600
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "A diff has been {{ $labels.status }} for over an hour."}
      - alert: ReviewIsOverdue
        expr: max(livingkb_queue_age_seconds{status="pending"}) > 7 * 24 * 3600
        labels: {severity: ticket}
        annotations: {summary: "A diff has waited over a week for a reviewer."}
      - alert: AnswersAreSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(livingkb_answer_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One answer in a hundred takes over five seconds."}
