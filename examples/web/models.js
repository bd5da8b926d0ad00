// The pretrained models that each kind of data can start from.

/** @typedef {'table' | 'images' | 'audio' | 'chat' | 'text'} DataKind */
/** @typedef {{ id: string, label: string, megabytes: number }} Base */

/** @type {Record<DataKind, Base[]>} */
export const BASES = {
  table: [
    { id: 'sentence-transformers/all-MiniLM-L6-v2', label: 'MiniLM, for English text', megabytes: 91 },
    { id: 'sentence-transformers/all-mpnet-base-v2', label: 'MPNet, for English text', megabytes: 438 },
    {
      id: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
      label: 'MiniLM, for text in 50 languages',
      megabytes: 480,
    },
  ],
  images: [
    { id: 'timm/resnet18.a1_in1k', label: 'ResNet-18, the quickest', megabytes: 47 },
    { id: 'facebook/dinov2-small', label: 'DINOv2 small, the most accurate', megabytes: 88 },
    { id: 'microsoft/resnet-50', label: 'ResNet-50', megabytes: 102 },
  ],
  audio: [
    { id: 'openai/whisper-tiny', label: 'Whisper tiny', megabytes: 151 },
    { id: 'openai/whisper-base', label: 'Whisper base', megabytes: 290 },
  ],
  chat: [
    { id: 'HuggingFaceTB/SmolLM2-135M-Instruct', label: 'SmolLM2 135M', megabytes: 269 },
    { id: 'HuggingFaceTB/SmolLM2-360M-Instruct', label: 'SmolLM2 360M', megabytes: 724 },
  ],
  text: [{ id: 'distilbert/distilgpt2', label: 'DistilGPT-2', megabytes: 353 }],
};
