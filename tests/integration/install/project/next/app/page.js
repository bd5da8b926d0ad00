'use client';

import * as eg from 'everygrad';
import { useEffect } from 'react';
import { show, trainGpt } from '../../train.js';

let hasStarted = false;

export default function Page() {
  useEffect(() => {
    // In development, React runs an effect twice.
    if (!hasStarted) show(trainGpt(eg));
    hasStarted = true;
  }, []);
  return <p>Training</p>;
}
