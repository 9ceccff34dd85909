import type { Product } from '../connectors/shops/product.js';
import { data } from '../harness/result.js';
import type { CodedError, Data } from '../harness/result.js';
import type { ToolReader } from '../harness/tools/tool-reader.js';
import type { OrderTools } from '../orders/order-tools.js';
import type { CallContext } from '../platform/call-context.js';
import { firstError } from './call-failure.js';

/** The products of these lines, as far as the catalogue has them. */
export async function productsOf(
  lines: readonly { productId?: string }[],
  reader: ToolReader,
  tools: OrderTools,
  context: CallContext,
): Promise<Data<Product[]> | CodedError> {
  const ids = tools.hasCatalogue ? [...new Set(lines.flatMap(({ productId }) => productId ?? []))] : [];
  const reads = await Promise.all(
    ids.map((productId) => reader.read(tools.getProduct, { productId }, context, { fresh: true })),
  );
  return firstError(reads) ?? data(reads.flatMap((read) => (read.kind === 'data' ? [read.data] : [])));
}
