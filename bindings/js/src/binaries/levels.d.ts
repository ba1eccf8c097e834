/** The part of the WebAssembly that reads and plays levels, packed as the main one is. */
export declare const packed: string;
