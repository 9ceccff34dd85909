/**
 * For each field, the names that exports give it, in ranks: a column of an earlier rank wins, and two of one rank are
 * ambiguous. A helpdesk's "customer id" is its own and not the shop's, so it is not among them.
 */
const NAMES = {
  text: [
    `text, message, body, description, content, question, inquiry, enquiry, message text, message body, message content,
     customer message, first message, initial message, first customer message, customer question, ticket description,
     ticket body, ticket text, email body, body text, description text, plain body, comment body, article body,
     thread body, 内容, 正文, 消息, 消息内容, 问题, 问题描述, 描述, 留言, 留言内容, 工单内容, 工单描述, 咨询内容, 客户消息,
     客户留言, 客户问题, 买家留言, 邮件正文, 內容, 訊息, 問題, 問題描述`,
    'html, body html, html body, description html, stripped text',
    'comment, request',
  ],
  id: [
    'ticket id, conversation id, case id, 工单id, 工单号, 工单编号, 会话id, 工單編號',
    'ticket number, ticket no, ticket, conversation number, conversation, case number, display id',
    'id, 编号, 編號',
    'number, no, 序号',
  ],
  subject: [
    'subject, ticket subject, email subject, conversation subject, 主题, 工单主题, 主旨',
    'title, ticket title, 标题, 工单标题, 標題',
  ],
  email: [
    `requester email, customer email, contact email, primary customer email, customer email address,
     requester email address, buyer email, 客户邮箱, 买家邮箱, 用户邮箱`,
    'email, email address, mail, user email, 邮箱, 电子邮箱, 电子邮件, 邮箱地址, 邮件地址, 郵箱, 電子郵件',
    'sender email, from email, from address, author email, via source from address, meta sender email, 发件人邮箱',
    'from, requester, customer, contact, sender, 发件人, 客户',
  ],
  name: [
    'requester name, customer name, contact name, 客户姓名, 客户名称, 买家昵称',
    'name, full name, 姓名',
    'sender name, from name, meta sender name',
    'requester, customer, contact, 客户',
  ],
  phone: [
    'requester phone, customer phone, contact phone, contact phone number, customer phone number, 客户电话',
    'phone, phone number, telephone, 电话, 联系电话, 電話',
    'mobile, mobile phone, 手机, 手机号, 手机号码',
  ],
  customerId: ['shop customer id'],
  order: ['order number, order no, order name, 订单号, 订单编号, 訂單編號', 'order, order id'],
  reply: [
    `agent reply, agent response, agent answer, agent message, first reply, first response, first agent reply,
     staff reply, 客服回复, 坐席回复, 客服回覆`,
    'reply, response, answer, reply text, reply body, 回复, 回复内容, 答复, 回覆',
  ],
  author: [
    'from agent, sent by agent, is agent, incoming, message type, direction, 消息方向',
    'sender type, author type, author role, sender role, created by type, role, 发送者类型, 角色',
    'sender, author, from, thread type, 发送方, 发送者',
    'type',
  ],
  private: ['private, is private, internal, is internal, 内部, 内部备注', 'public, is public, 公开'],
  time: [
    'message created at, sent at, sent datetime, 发送时间',
    'created at, created datetime, created time, timestamp, 创建时间, 时间',
  ],
  verified: ['verified, requester verified, 已验证'],
};

export type Field = keyof typeof NAMES;
export const FIELDS = Object.keys(NAMES) as Field[];

/** Without letter case, spaces or punctuation. */
export const plainName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const ranksOf = (field: Field): string[][] => NAMES[field].map((rank) => rank.split(',').map(plainName));

export const KNOWN_NAMES: ReadonlySet<string> = new Set(FIELDS.flatMap(ranksOf).flat());
