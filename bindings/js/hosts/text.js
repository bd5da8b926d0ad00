// JavaScript's text decoders, normalization, URL escaping and regular expressions, for the C++ in
// src/io/js/text_codecs.cpp and regex.cpp.
addToLibrary({
  /** Decodes bytes of memory. TextDecoder rejects shared memory, so the bytes are copied first. */
  $textAt__deps: ['$gpuBytes'],
  $textAt: (start, size, decoder = new TextDecoder()) => decoder.decode(gpuBytes(start, size).slice()),

  eg_decode_text__deps: ['$textAt', '$gpuGive', '$gpuText', '$gpuStoreWords'],
  eg_decode_text(start, size, name, statusAt) {
    const encoding = gpuText(name);
    try {
      return gpuGive(textAt(start, size, new TextDecoder(encoding, { fatal: true })));
    } catch (error) {
      const isUnknown = error.name === 'RangeError';
      // Any other error means that the text is longer than a string can be.
      if (!isUnknown && error.name !== 'TypeError') return 0;
      gpuStoreWords(statusAt, [isUnknown ? 2 : 1]);
      return gpuGive(isUnknown ? '' : textAt(start, size, new TextDecoder(encoding)).split('\ufffd', 1)[0]);
    }
  },

  eg_normalize_text__deps: ['$textAt', '$gpuGive'],
  eg_normalize_text(start, size, form) {
    const given = textAt(start, size, new TextDecoder('utf-8', { ignoreBOM: true }));
    if (form === 5) return gpuGive(given.replaceAll('Σ', 'σ').toLowerCase());
    const text = given.normalize(['NFC', 'NFKC', 'NFKC', 'NFD', 'NFKD'][form]);
    // Going through upper case makes "ß" and "SS" alike.
    return gpuGive(form === 2 ? text.toUpperCase().toLowerCase().normalize('NFKC') : text);
  },

  eg_percent_encode__deps: ['$textAt', '$gpuGive'],
  eg_percent_encode: (start, size) => gpuGive(encodeURIComponent(textAt(start, size))),

  /** Begins a search. Returns its id, or 0 if the pattern is invalid or the text is too long for a string. */
  eg_regex_begin__deps: ['$textAt', '$gpuAdd'],
  eg_regex_begin(pattern, patternSize, start, size) {
    try {
      // By default a decoder drops a leading U+FEFF, which would shift every offset.
      const text = textAt(start, size, new TextDecoder('utf-8', { ignoreBOM: true }));
      const matches = text.matchAll(new RegExp(textAt(pattern, patternSize), 'gu'));
      return gpuAdd({ text, matches, index: 0, offset: 0 });
    } catch {
      return 0;
    }
  },

  /** Writes the UTF-8 offsets of up to `capacity` further matches. Returns their number, or -1 if the engine fails. */
  eg_regex_next__deps: ['$gpuGet', '$gpuStoreWords'],
  eg_regex_next(id, boundsAt, capacity) {
    const search = gpuGet(id);
    const bounds = [];
    // Converts a UTF-16 index to a UTF-8 offset. Indices only grow, so each code unit is counted once.
    const offsetOf = (index) => {
      while (search.index < index) {
        const unit = search.text.charCodeAt(search.index++);
        const isSurrogate = (unit & 0xf800) === 0xd800;
        search.offset += unit < 0x80 ? 1 : unit < 0x800 || isSurrogate ? 2 : 3;
      }
      return search.offset;
    };
    try {
      while (bounds.length < 2 * capacity) {
        const match = search.matches.next().value;
        if (!match) break;
        bounds.push(offsetOf(match.index), offsetOf(match.index + match[0].length));
      }
      gpuStoreWords(boundsAt, bounds);
      return bounds.length / 2;
    } catch {
      return -1;
    }
  },

  eg_regex_end__deps: ['$gpuGet', '$gpuRemove'],
  eg_regex_end: (id) => gpuRemove(id),
});
