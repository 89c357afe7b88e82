# Measures the later calls of a script, for docs/performance.md. The times are in milliseconds.
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: later-calls}
spec:
  workers: 2
  launcherTemplate:
    spec:
      containers:
      - name: launcher
        command: [bash, -c]
        args:
        - |
          t() { s=`date +%s%3N`; e=`mpiexec date +%s%3N </dev/null | sort -n | tail -1`; echo -n "`expr $e - $s` "; }
          echo -n "in turn: "; for i in 0 1 2 3 4 5 6 7 8 9; do t; done; echo
          mpiexec sh -c 'exec sleep 61' & sleep 2
          echo -n "beside: "; for i in 1 2 3 4 5; do t; done; echo
          echo worker; mpiexec -n 1 sh -c 'sleep 1; grep -E "VmRSS|RssAnon" /proc/1/status /proc/$PPID/status'
          echo launcher; grep -E "VmRSS|RssAnon" /proc/1/status /proc/$!/status; cat /proc/loadavg
