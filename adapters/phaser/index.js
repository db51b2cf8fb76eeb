// Lets Foothold play a Phaser game with Arcade physics. The manual is docs/games/phaser.md.
import { Run } from './run.js';

/** Does nothing unless Foothold has opened the page. */
export function connect(Phaser, game, options) {
  const given = new URLSearchParams(location.hash.slice(1));
  const port = Number(given.get('foothold-port'));
  if (!port) return;
  const fail = (error) => console.error(`foothold: failed: ${error.stack ?? error}`);
  serve(new Run(Phaser, game, options), port, given, fail).catch(fail);
}

async function serve(run, port, given, fail) {
  await run.takeOver();
  const hello = await run.load(given.get('level') ?? undefined);
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const send = (message) => socket.send(JSON.stringify(message));
  socket.onopen = () => send({ ...hello, token: given.get('foothold-token') });
  socket.onclose = () => console.log('foothold: closed');
  // A reset may wait for files, and answers must keep their order.
  let last = Promise.resolve();
  socket.onmessage = ({ data }) => {
    last = last
      .then(async () => send(await answer(run, JSON.parse(data))))
      .catch((error) => {
        fail(error);
        send({ error: String(error) });
      });
  };
}

function answer(run, request) {
  if (request.op === 'step') return run.step(request);
  if (request.op === 'reset') return run.reset();
  if (request.op === 'level') return run.load(request.name);
  return { error: `The game cannot do ${request.op}.` };
}
