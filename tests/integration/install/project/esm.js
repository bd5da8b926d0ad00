import * as eg from 'everygrad';
import { train } from './train.js';

console.log(JSON.stringify(await train(eg, ['cpu'])));
