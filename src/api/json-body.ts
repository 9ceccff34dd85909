import { BadRequestException } from '@nestjs/common';
import type { NextFunction, Request, Response } from 'express';
import { isRecord, JsonTooLarge, parseJson } from '../platform/json.js';

/** Validation takes time by the square of a body's keys. The largest body, of 500 order lines, has 1,500 values. */
const MOST_VALUES = 5000;

/** Makes an object of a body that has been read as text. */
export function parseBody(request: Request, _response: Response, next: NextFunction): void {
  if (typeof request.body === 'string') request.body = objectIn(request.body || '{}');
  next();
}

function objectIn(text: string): object {
  try {
    const value = parseJson(text, MOST_VALUES);
    if (isRecord(value)) return value;
  } catch (error) {
    if (error instanceof JsonTooLarge) throw new BadRequestException(`The body has ${error.message}.`);
    // The parser's own message quotes the body, which may hold a password.
    throw new BadRequestException('The body is not valid JSON.');
  }
  throw new BadRequestException('The body must be a JSON object.');
}
