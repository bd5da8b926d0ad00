import * as eg from 'everygrad';
import { train } from './train.js';

train(eg, ['cpu']).catch(String).then(postMessage);
