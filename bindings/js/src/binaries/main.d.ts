/** The main part of the WebAssembly, gzipped, in base 64. scripts/javascript writes it. */
export declare const packed: string;
