// WebCrypto. src/privacy/js/crypto.cpp is the other side.
addToLibrary({
  eg_has_crypto: () => Boolean(crypto.subtle),

  // getRandomValues takes at most 64 KiB, and no shared memory.
  eg_secret_bytes__deps: ['$gpuStore'],
  eg_secret_bytes(start, count) {
    for (let done = 0; done < count; done += 2 ** 16) {
      gpuStore(start + done, crypto.getRandomValues(new Uint8Array(Math.min(count - done, 2 ** 16))));
    }
  },

  eg_crypto__deps: ['$gpuState', '$gpuSettle', '$gpuBytes', '$gpuStore'],
  eg_crypto(primitive, keyStart, keySize, start, size, result, resultSize, settle, promise) {
    gpuState.settle = gpuSettleAt(settle);
    const { subtle } = crypto;
    const [key, data] = [gpuBytes(keyStart, keySize).slice(), gpuBytes(start, size).slice()];
    const zeros = (count) => new Uint8Array(count);
    const use = async (method, algorithm, last, format = 'raw', bytes = key) =>
      subtle[method](algorithm, await subtle.importKey(format, bytes, algorithm.name, false, [method]), last);
    const gcm = { name: 'AES-GCM', iv: zeros(12) };
    // A private key is imported only as PKCS #8, which puts these bytes before it.
    const pkcs8 = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 110, 4, 34, 4, 32];
    const run = [
      () => subtle.digest('SHA-256', data),
      async () => {
        const algorithm = { name: 'X25519', public: await subtle.importKey('raw', data, 'X25519', true, []) };
        return use('deriveBits', algorithm, 256, 'pkcs8', Uint8Array.of(...pkcs8, ...key));
      },
      () => use('deriveBits', { name: 'HKDF', hash: 'SHA-256', salt: zeros(0), info: data }, 256),
      () => use('encrypt', { name: 'AES-CTR', counter: zeros(16), length: 64 }, zeros(resultSize)),
      () => use('encrypt', gcm, data),
      () => use('decrypt', gcm, data),
    ][primitive];
    gpuSettle(
      promise,
      run().then((bytes) => gpuStore(result, new Uint8Array(bytes, 0, resultSize))),
    );
  },
});
