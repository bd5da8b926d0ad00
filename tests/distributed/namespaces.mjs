// Runs inside a new network namespace, and makes three more for the workers. It prints how the run went, as JSON.
// The argument is a folder that `writeSites` has filled.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { binary, Stage } from '../../bench/distributed/programs.mjs';
import { throttle } from '../../bench/distributed/throttle.mjs';

const run = (/** @type {string} */ line) => execFileSync('sh', ['-ec', line]);
const stage = new Stage();
cpSync(`${process.argv[2]}`, stage.folder, { recursive: true });
try {
  run('ip link set lo up');
  const hosts = [];
  for (const i of [0, 1, 2]) {
    const host = stage.start('unshare', ['-n', 'sh', '-c', 'echo ready; exec sleep 600']);
    await host.line('');
    const { pid } = host.process;
    run(`ip link add host${i} type veth peer name own netns ${pid}
      ip address add 10.9.${i}.1/24 dev host${i}; ip link set host${i} up
      nsenter -t ${pid} -n sh -ec 'ip address add 10.9.${i}.2/24 dev own; ip link set own up'`);
    hosts.push(`${pid}`);
  }
  const server = await stage.serve(
    ...['--mode', 'federated', '--describe', 'points.json', '--secure', '--min-workers', 3, '--rounds', 20],
    ...['--host', '0.0.0.0', '--port', 8790, '--deadline', 2, '--heartbeat', 0.2],
  );
  const workers = [];
  for (const [i, pid] of hosts.entries()) {
    const link = await throttle(
      server.link.replace(/10\.9\.\d\.1/, '127.0.0.1'),
      { megabits: 50, roundTripMs: 60 },
      `10.9.${i}.1`,
    );
    const work = [
      binary('everygrad'),
      'work',
      link,
      '--table',
      `${i}.csv`,
      '--device',
      'cpu',
      '--threads',
      1,
      '--json',
    ];
    workers.push(stage.start('nsenter', ['-t', pid, '-n', ...work]));
  }
  await server.line('round', 2);
  run('ip link set host0 down');
  await server.line('round', 5);
  run('ip link set host0 up');
  const { metrics } = await server.line('result');
  console.log(
    JSON.stringify({
      link: server.link,
      rounds: server.all('round').map((round) => round.metrics.updates),
      workers: await Promise.all(workers.map(async (worker) => (await worker.line('result')).status)),
      accuracy: metrics.val_accuracy,
    }),
  );
} finally {
  await stage.close();
}
