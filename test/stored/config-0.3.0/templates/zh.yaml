# Liquid 模板，变量见 docs/policy.md。行尾的反斜杠使换行不产生空格。
locale: zh-CN

greeting: '{% if name %}{{ name }}，{% endif %}您好！'
closing: "祝好\n{{ signature | default: '客服团队' }}"

statements:
  refund: "非常抱歉，{% if problem == 'missing' %}您的订单有商品漏发{% elsif problem == 'wrong' %}我们发错了商品\
    {% elsif problem == 'damaged' %}您收到的商品有问题{% else %}商品没能让您满意{% endif %}。\
    我们已为订单{{ order }}中的{{ items }}办理退款{{ amount }}，款项将原路退回。\
    {% if problem == 'damaged' or problem == 'wrong' %}商品无需寄回。{% endif %}"
  cancel_order: 订单{{ order }}已为您取消，{{ amount }}将原路退回。
  start_return: "{% if problem != 'none' %}非常抱歉给您带来不便。{% endif %}\
    我们已为订单{{ order }}中的{{ items }}发起退货。收到退回的商品后，我们会将{{ amount }}原路退回。"
  expedite: 抱歉让您久等了。我们已为订单{{ order }}申请加急处理。
  refund_offline: "非常抱歉给您带来不便。我们已为订单{{ order }}中的{{ items }}办理退款{{ amount }}。\
    {% if problem == 'damaged' or problem == 'wrong' %}商品无需寄回。{% endif %}"
  cancel_order_offline: 订单{{ order }}已为您取消，{{ amount }}将退还给您。
  start_return_offline: 我们已为订单{{ order }}中的{{ items }}发起退货。收到退回的商品后，我们会向您退还{{ amount }}。

  tracking: "订单{{ order }}{% if status == 'pending' %}尚未发货\
    {% elsif status == 'shipped' and untracked %}已{% if shippedOn %}于{{ shippedOn }}{% endif %}发出\
    {% assign scanned = parcels | where: 'event' %}{% if scanned.size == 0 %}，暂无物流跟踪信息{% endif %}\
    {% elsif status == 'shipped' %}正在运送中\
    {% elsif status == 'delivered' %}已{% if deliveredOn %}于{{ deliveredOn }}{% endif %}送达{% else %}已取消{% endif %}。\
    {% for parcel in parcels %}\
    {% if parcel.trackingNumber %}{% if parcel.carrier %}由{{ parcel.carrier }}承运，{% endif %}\
    运单号为{{ parcel.trackingNumber }}。{% endif %}\
    {% if parcel.event %}最新物流信息（{{ parcel.eventOn }}）：“{{ parcel.event }}”。{% endif %}\
    {% if parcel.expectedOn %}预计{{ parcel.expectedOn }}前送达。{% endif %}{% endfor %}\
    {% if unshippedItems %}该订单中的{{ unshippedItems }}尚未发货。{% endif %}"
  shipment_problem: "很抱歉，订单{{ order }}的配送出现了异常。\
    {% for parcel in parcels %}{% if parcel.event %}运单{{ parcel.trackingNumber }}的最新信息：“{{ parcel.event }}”。{% endif %}{% endfor %}"
  order_status: "订单{{ order }}{% case status %}{% when 'pending' %}尚未发货{% when 'shipped' %}\
    {% if untracked %}已发出{% else %}正在运送中{% endif %}\
    {% when 'delivered' %}显示已送达{% else %}已取消{% endcase %}。"
  shown_as_delivered: "很抱歉您还没有收到。我们的记录显示订单{{ order }}已\
    {% if deliveredOn %}于{{ deliveredOn }}送达\
    {% elsif status == 'shipped' and untracked %}{% if shippedOn %}于{{ shippedOn }}{% endif %}发出\
    {% else %}送达{% endif %}，需要进一步核实。"
  already_shipped: "订单{{ order }}{% if status == 'pending' %}已在安排发货{% else %}已经发出{% endif %}\
    {% for parcel in parcels %}{% if parcel.trackingNumber %}（运单号{{ parcel.trackingNumber }}）{% endif %}{% endfor %}\
    ，我这边无法直接取消。"
  earlier_actions: "订单{{ order }}目前的情况如下。{% for claim in claims %}\
    {% if claim.on %}{{ claim.on }}{% endif %}已{% if claim.status == 'approved' %}批准{% endif %}\
    {% if claim.items %}为{{ claim.items }}{% endif %}\
    {% if claim.type == 'start_return' %}发起退货{% elsif claim.type == 'cancel_order' %}取消订单并退款{% else %}办理退款{% endif %}\
    {% if claim.amount %}，金额{{ claim.amount }}{% endif %}\
    {% if claim.status == 'approved' %}，正在等待处理{% elsif claim.status == 'pending' %}，目前仍在处理中{% endif %}\
    {% if claim.expectedOn %}，预计{{ claim.expectedOn }}前完成{% endif %}。{% endfor %}"
  no_refund_on_record: 目前没有查到订单{{ order }}的退款或退货记录。
  outside_window: "很抱歉，退货退款需在签收后{{ returnDays }}天内申请，而订单{{ order }}\
    {% if deliveredOn %}已于{{ deliveredOn }}送达{% elsif shippedOn %}已于{{ shippedOn }}发出{% else %}已超过期限{% endif %}。"
  action_dropped: 我们已查看您关于订单{{ order }}{% if items %}中{{ items }}{% endif %}的申请，这项申请目前未予办理。
  change_noted: 已收到您对订单{{ order }}的要求，这件事我这边无法直接办理。

  which_order: '请问您说的是哪个订单？{% if recentOrders %}您最近的订单有：{{ recentOrders }}。{% else %}麻烦提供一下订单号。{% endif %}'
  unknown_order: 在您的联系方式下没有查到{{ quotedNumber }}。麻烦您核对一下单号，或使用下单时的账号联系我们。
  which_item: 请问您指的是订单{{ order }}中的哪件商品，数量是多少？该订单包含：{{ allItems }}。
  which_wish: "{% if problem != 'none' %}很抱歉出现这种情况。{% endif %}已查到订单{{ order }}，请问需要我们为您做什么？"

  article: '{{ article }}'
  complaint: 非常抱歉给您带来了不好的体验，也感谢您的反馈，我们会认真对待。
  greeting: 请问有什么可以帮您？如果与订单有关，麻烦提供一下订单号。
  attachment: 已收到您的附件。麻烦说明一下遇到了什么问题，以及是哪个订单。
  withdrawal: 好的，感谢告知，我们不会继续处理之前的申请。
  too_late_to_withdraw: 感谢告知。您之前的申请已经办理完毕，我这边无法直接撤回。
  already_done: "在收到您最新的消息之前，我们已经为订单{{ order }}{% case type %}{% when 'refund' %}退款{{ amount }}\
    {% when 'cancel_order' %}办理取消并退款{{ amount }}{% when 'start_return' %}发起退货{% else %}申请加急{% endcase %}。"
  colleague: 我们的同事会继续跟进并回复您。
  colleague_for_the_rest: 其余问题我们的同事会继续跟进并回复您。
