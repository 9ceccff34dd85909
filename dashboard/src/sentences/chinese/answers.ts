import type { ANSWERS } from '../../../../src/sentences/english/answers';

export const ANSWERS_ZH: Record<keyof typeof ANSWERS, string> = {
  answer_written: '{name} 撰写了答复。',
  answer_unsent: '{name} 的答复尚未发出。',
  answer_kept_open: '{name} 已答复，工单保持打开。',
  answer_is_own: '这是人工撰写的答复，如需更改请重新撰写。',
  answer_empty: '请填写内容或添加操作。',
  answer_no_writer: '让模型措辞需要填写要点，并配置撰写模型。',
  answer_no_message: '此工单没有可回复的客户消息。',
  answer_too_soon: '已批准的内容仍在执行中。请等待完成，或先接手工单。',
  answer_too_late: '工单刚刚有变动，请阅读后重试。',
  answer_shop_unread: '无法读取店铺数据：{said}',
  answer_no_order: '这位客户没有订单 {order}。',
  answer_needs_lines: '“{type}”至少需要一件商品，且每件只列一次。',
  answer_takes_no_lines: '“{type}”不能指定商品。',
  answer_outside_policy: '“{type}”超出了政策范围，需要填写理由并由主管批准。',
  answer_clash: '此答复中的另一项操作与订单 {order} 的“{type}”冲突。',
  answer_too_many: '订单 {order} 中没有这么多件商品，或它们已办理过售后。',
  answer_obstacle: '订单 {order} 无法执行“{type}”（{obstacle}）。',
};
