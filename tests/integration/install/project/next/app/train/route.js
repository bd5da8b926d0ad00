import * as eg from 'everygrad';
import { trainGpt } from '../../../train.js';

export async function GET() {
  return Response.json(await trainGpt(eg));
}
