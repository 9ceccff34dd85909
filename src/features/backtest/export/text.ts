import fs from 'node:fs';
import { Readable } from 'node:stream';
import { SetupError } from '../../../platform/setup-error.js';
import { messageOf, storable } from '../../../platform/text.js';

export interface Source {
  readonly file: string;
  readonly encoding: string;
  /** From `--column`: for a field, the name of its column. An empty name turns the field off. */
  readonly columns: Readonly<Partial<Record<string, string>>>;
}

/** A row's cells by the names of their columns. */
export interface Row {
  readonly line: number;
  readonly cells: ReadonlyMap<string, string>;
}

/** The file in pieces, with every line break as `\n`. */
export async function* piecesOf({ file, encoding }: Source): AsyncGenerator<string> {
  let last = '';
  try {
    const decoder = new TextDecoderStream(encoding, { fatal: true });
    for await (const piece of Readable.toWeb(fs.createReadStream(file)).pipeThrough(decoder)) {
      yield storable(piece.slice(Number(last === '\r' && piece.startsWith('\n')))).replace(/\r\n?/g, '\n');
      last = piece.slice(-1);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_NOT_SUPPORTED') throw new SetupError(`--encoding: there is no encoding ${encoding}.`);
    if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new SetupError(`Cannot read ${file}: ${messageOf(error)}`);
    throw new SetupError(
      `${file} is not ${encoding} text. Name its encoding, as in --encoding windows-1252, --encoding gb18030 or ` +
        '--encoding utf-16le, or save it as "CSV UTF-8".',
    );
  }
}

/** The first `length` characters or more. */
export async function headOf(source: Source, length: number): Promise<string> {
  let head = '';
  for await (const piece of piecesOf(source)) if ((head += piece).length >= length) break;
  return head;
}
