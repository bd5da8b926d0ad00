// Learns to balance a pole on a cart, by the policy gradient REINFORCE.
//
//   node examples/cartpole.mjs
import * as eg from 'everygrad';

const { nn, optim } = eg;
const { Categorical } = eg.distributions;

/** The cart and pole of Barto, Sutton and Anderson (1983), in steps of 20 ms. */
class CartPole {
  x = 0;
  velocity = 0;
  angle = 0;
  spin = 0;

  /** @param {number} angle */
  constructor(angle) {
    this.angle = angle;
  }

  get state() {
    return [this.x, this.velocity, this.angle, this.spin];
  }

  get hasFailed() {
    return Math.abs(this.x) > 2.4 || Math.abs(this.angle) > 0.2095;
  }

  /** Pushes left (0) or right (1). @param {number} action */
  step(action) {
    const [mass, poleMass, halfLength, seconds] = [1.1, 0.1, 0.5, 0.02];
    const [sin, cos] = [Math.sin(this.angle), Math.cos(this.angle)];
    const push = ((action ? 10 : -10) + poleMass * halfLength * this.spin ** 2 * sin) / mass;
    const turning = (9.8 * sin - cos * push) / (halfLength * (4 / 3 - (poleMass * cos ** 2) / mass));
    this.x += seconds * this.velocity;
    this.velocity += seconds * (push - (poleMass * halfLength * turning * cos) / mass);
    this.angle += seconds * this.spin;
    this.spin += seconds * turning;
  }
}

await eg.init({ device: 'cpu' });
eg.manualSeed(0);
const policy = new nn.Sequential(new nn.Linear(4, 128), new nn.ReLU(), new nn.Linear(128, 2));
const optimizer = new optim.Adam(policy.parameters(), { lr: 5e-3 });
const actionsFor = (/** @type {number[][]} */ states) => new Categorical({ logits: policy.forward(eg.tensor(states)) });

let average = 0;
let episode = 0;
while (average < 400 && episode++ < 2000) {
  const cart = new CartPole(await eg.scope(() => eg.rand([]).sub(0.5).div(10).item()));
  const states = /** @type {number[][]} */ ([]);
  const actions = /** @type {number[]} */ ([]);
  while (!cart.hasFailed && states.length < 500) {
    const action = await eg.scope(() => actionsFor([cart.state]).sample().item());
    states.push(cart.state);
    actions.push(action);
    cart.step(action);
  }

  eg.scope(() => {
    // Each step earns 1, so a step's discounted return is a geometric sum.
    const returns = eg.tensor(states.map((_, step) => (1 - 0.99 ** (states.length - step)) / 0.01));
    const advantages = returns.sub(returns.mean()).div(returns.std().add(1e-7));
    const logProbs = actionsFor(states).logProb(eg.tensor(actions, { dtype: 'int32' }));
    optimizer.zeroGrad();
    logProbs.mul(advantages).sum().neg().backward();
    optimizer.step();
  });
  average = 0.95 * average + 0.05 * states.length;
  if (episode % 50 === 0) console.log(`episode ${episode}: ${average.toFixed(0)} steps on average`);
}
console.log(`the pole stays up for ${average.toFixed(0)} steps, after ${episode} episodes`);
