// Opens the playground in real Chromium, for one test.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { SOFTWARE_GPU } from '../../../../examples/web/headless.mjs';
import { servePage } from '../../../../examples/web/server.mjs';
import { sharedBrowser } from './hosts.js';
import { scratch } from './scratch.js';

export async function openPage(flags = SOFTWARE_GPU) {
  const folder = scratch();
  const server = await servePage(folder);
  const context = await (await sharedBrowser(flags)).newContext();
  const errors: unknown[] = [];
  onTestFinished(async () => {
    await context.close();
    server.close();
    expect(errors).toEqual([]);
  });
  const page = (await context.newPage()).on('pageerror', (error) => errors.push(error));
  return { folder, url: server.url, page, model: join(folder, 'model.safetensors') };
}

/** Does something that sets the page to work, and waits until it has begun a run. */
export async function start(page: Page, action: () => Promise<unknown>) {
  const opening = page.waitForEvent('worker');
  await action();
  await opening;
}
