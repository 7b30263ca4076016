import type { ModelPin } from '../../models/model-store';

/** Raise it when a change to `graphs/` would build another graph from the same weights. */
export const GRAPH_VERSION = 1;

export const SENTENCE_ENCODER_FILE = 'onnx/model_quantized.onnx';

/** The default judge. */
export const ENGLISH_JUDGE: ModelPin = {
  repository: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
  revision: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
  files: [
    { path: 'config.json', bytes: 1_090, sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57' },
    {
      path: 'tokenizer.json',
      bytes: 8_656_646,
      sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 1_284,
      sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
    },
    {
      path: 'model.safetensors',
      bytes: 368_877_646,
      sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
    },
  ],
};

/** The model that the benchmark measures against. */
export const STOCK_JUDGE: ModelPin = {
  repository: 'cross-encoder/nli-deberta-v3-base',
  revision: '6c749ce3425cd33b46d187e45b92bbf96ee12ec7',
  files: [
    { path: 'config.json', bytes: 1_052, sha256: '897e756eb59d3183adb505952e7910e7cbc7750a43f3b3747a96b688d2b02a47' },
    {
      path: 'tokenizer.json',
      bytes: 8_656_624,
      sha256: '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 1_346,
      sha256: 'f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6',
    },
    {
      path: 'model.safetensors',
      bytes: 737_726_552,
      sha256: 'd8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa',
    },
  ],
};

/** The `thorough` profile asks it what the first model leaves open. */
export const SECOND_OPINION: ModelPin = {
  repository: 'google/flan-t5-base',
  revision: '7bcac572ce56db69c1ea7c8af255c5d7c9672fc2',
  files: [
    { path: 'config.json', bytes: 1_404, sha256: '7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940' },
    {
      path: 'tokenizer.json',
      bytes: 2_424_064,
      sha256: 'fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 2_537,
      sha256: '4c55124402e4ce48c7125d04b9af152a125eda9e7c80829f8f99f2ec69f3f68d',
    },
    {
      path: 'model.safetensors',
      bytes: 990_345_061,
      sha256: '1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8',
    },
  ],
};

/** The one that we suggest for other languages. It is used only when the user names it. */
export const MULTILINGUAL_JUDGE: ModelPin = {
  repository: 'MoritzLaurer/mDeBERTa-v3-base-mnli-xnli',
  revision: '8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c',
  files: [
    { path: 'config.json', bytes: 1_066, sha256: '4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca' },
    {
      path: 'tokenizer.json',
      bytes: 16_331_396,
      sha256: '3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 1_256,
      sha256: 'df9fd3a4482cc4a866788244824573fab8e74dadd1609d4f0e5997f9e96921dc',
    },
    {
      path: 'model.safetensors',
      bytes: 557_652_046,
      sha256: '65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e',
    },
  ],
};

/** Ranks passages by meaning. */
export const SENTENCE_ENCODER: ModelPin = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      path: 'tokenizer.json',
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 366,
      sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
    },
    {
      path: SENTENCE_ENCODER_FILE,
      bytes: 22_972_370,
      sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
    },
  ],
};

/** The file to run, of those in a model's folder or repository. Full precision is first: plain int8 ruins NLI models. */
export function chooseWeights(paths: readonly string[]): string | undefined {
  return (
    ['onnx/model.onnx', 'model.onnx'].find((path) => paths.includes(path)) ??
    paths.filter((path) => path.endsWith('.onnx')).toSorted((a, b) => a.length - b.length || a.localeCompare(b))[0] ??
    paths.find((path) => path === 'model.safetensors')
  );
}
