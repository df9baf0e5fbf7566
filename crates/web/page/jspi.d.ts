// JavaScript Promise Integration, which TypeScript's own declarations lack.

declare namespace WebAssembly {
  const Suspending: new (callback: (...parameters: never[]) => Promise<unknown>) => ImportValue;
  function promising(exportedFunction: ExportValue): () => Promise<unknown>;
}
