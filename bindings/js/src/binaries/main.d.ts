/** The main part of the WebAssembly, packed by xz, in base 64. scripts/javascript writes it. */
export declare const packed: string;
