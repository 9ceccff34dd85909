/** The invented shop's help pages. */
export const SAMPLE_ARTICLES = {
  'returns.md': `# Returns

You can return anything within 30 days of delivery, unused and in its box. Returns are free.
`,
  'shipping.md': `# Shipping

## Cost

Shipping costs $4.90, and is free on orders over $60.

## Countries

We ship to the United States, Canada, the United Kingdom, Japan and China.
`,
  'care.md': `# Washing wool blankets

Wash a wool blanket by hand in cold water, and dry it flat. Do not tumble dry it.
`,
  'warranty.md': `# Warranty

Lamps and kettles have a warranty of 2 years from delivery. It covers electrical faults, but not bulbs.
`,
  'invoice.zh.md': `# 发票

订单签收后，可以在订单页面申请电子发票，我们会在3个工作日内发送到您的邮箱。
`,
};
