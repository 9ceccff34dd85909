import { parse } from 'graphql';
import { z } from 'zod';
import * as orderQuery from '../../src/connectors/shops/shopify/order-query.js';
import * as orderReader from '../../src/connectors/shops/shopify/order-reader.js';
import * as orderSearch from '../../src/connectors/shops/shopify/order-search.js';
import * as orderWriter from '../../src/connectors/shops/shopify/order-writer.js';
import { Connection } from '../../src/connectors/shops/shopify/paging.js';
import * as writePlan from '../../src/connectors/shops/shopify/write-plan.js';

/** Every query and mutation that the connector sends. */
export const OPERATIONS = [orderQuery, orderReader, orderSearch, orderWriter, writePlan]
  .flatMap((module): unknown[] => Object.values(module))
  .map((exported) => (exported instanceof Connection ? exported.next : exported))
  .flatMap((exported) => z.object({ text: z.string() }).safeParse(exported).data?.text ?? [])
  .map((text) => parse(text));
