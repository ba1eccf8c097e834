// scripts/javascript writes the script that this describes.
export { XzReadableStream } from 'xz-decompress';
