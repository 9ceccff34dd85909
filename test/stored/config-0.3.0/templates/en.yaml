# Liquid templates. docs/policy.md lists the variables. A line break in a template is kept.
locale: en-US

greeting: 'Hi{% if name %} {{ name }}{% endif %},'
closing: "Best regards,\n{{ signature | default: 'Customer Support' }}"

statements:
  # An action's sentence has the action's name, and states its amount.
  refund: >-
    I'm sorry {% if problem == 'missing' %}that part of your order was missing{% elsif problem == 'wrong' %}that we
    sent the wrong item{% elsif problem == 'damaged' %}that your order didn't reach you in good condition{% else %}that it didn't
    work out{% endif %}. We've issued a refund of {{ amount }} to your original payment method for the {{ items }} in
    order {{ order }}.{% if problem == 'damaged' or problem == 'wrong' %} You don't need to send anything back.{% endif %}
  cancel_order: >-
    We've cancelled order {{ order }}, and {{ amount }} is going back to your original payment method.
  start_return: >-
    {% if problem != 'none' %}I'm sorry about the trouble with your order. {% endif %}We've started a return for the
    {{ items }} in order {{ order }}. Once the parcel reaches us, we'll refund {{ amount }} to your original payment
    method.
  expedite: >-
    I'm sorry for the wait. We've asked for order {{ order }} to be handled with priority.
  # In their place, for an order that was paid where the shop cannot pay back, as with cash on delivery.
  refund_offline: >-
    I'm sorry about the trouble with your order. We've refunded {{ amount }} for the {{ items }} in order {{ order }}.{%
    if problem == 'damaged' or problem == 'wrong' %} You don't need to send anything back.{% endif %}
  cancel_order_offline: >-
    We've cancelled order {{ order }}, and {{ amount }} is going back to you.
  start_return_offline: >-
    We've started a return for the {{ items }} in order {{ order }}. Once the parcel reaches us, we'll refund {{ amount }}.

  tracking: >-
    {% if status == 'pending' %}Order {{ order }} hasn't shipped yet.{% elsif status == 'shipped' and untracked %}Order
    {{ order }} was sent{% if shippedOn %} on {{ shippedOn }}{% endif %}.{% assign scanned = parcels | where: 'event'
    %}{% if scanned.size == 0 %} We have no tracking updates for it.{% endif %}{% elsif
    status == 'shipped' %}Order {{ order }} is on its way.{% elsif status == 'delivered' %}Order {{ order }} was delivered{% if deliveredOn %} on {{ deliveredOn
    }}{% endif %}.{% else %}Order {{ order }} has been cancelled.{% endif %}{% for parcel in parcels %}{% if
    parcel.trackingNumber %} The {% if parcel.carrier %}{{ parcel.carrier }} {% endif %}tracking number is {{
    parcel.trackingNumber }}.{% endif %}{% if parcel.event %} The latest update, on {{ parcel.eventOn }}, was "{{
    parcel.event }}".{% endif %}{% if parcel.expectedOn %} Delivery is expected by {{ parcel.expectedOn }}.{% endif %}{%
    endfor %}{% if unshippedItems %} Still to be shipped from this order: {{ unshippedItems }}.{% endif %}
  shipment_problem: >-
    I'm sorry, the carrier reports a problem with the delivery of order {{ order }}.{% for parcel in parcels %}{% if
    parcel.event %} The latest update on parcel {{ parcel.trackingNumber }} was "{{ parcel.event }}".{% endif %}{% endfor %}
  order_status: >-
    Order {{ order }} {% case status %}{% when 'pending' %}hasn't shipped yet{% when 'shipped' %}{% if untracked %}has been
    sent{% else %}is on its way{% endif %}{% when 'delivered' %}shows as delivered{% else %}has been cancelled{% endcase %}.
  shown_as_delivered: >-
    I'm sorry you don't have it. Our records show order {{ order }} as {% if deliveredOn %}delivered on {{ deliveredOn
    }}{% elsif status == 'shipped' and untracked %}sent{% if shippedOn %} on {{ shippedOn }}{% endif %}{% else
    %}delivered{% endif %}, so this needs a closer look.
  already_shipped: >-
    Order {{ order }} {% if status == 'pending' %}has already been prepared for shipping{% elsif untracked %}has already
    been sent{% else %}is already on its way{% endif %}{% for parcel in parcels %}{% if parcel.trackingNumber %} (tracking number {{
    parcel.trackingNumber }}){% endif %}{% endfor %}, so I can't cancel it from here.
  earlier_actions: >-
    Here is where order {{ order }} stands.{% for claim in claims %} {% if claim.type == 'start_return' %}A return{%
    elsif claim.type == 'cancel_order' %}A cancellation with a refund{% else %}A refund{% endif %}{% if claim.amount %}
    of {{ claim.amount }}{% endif %}{% if claim.items %} for the {{ claim.items }}{% endif %} {% if claim.status ==
    'approved' %}has been approved, and is waiting to be processed{% else %}was {% if claim.status == 'pending' or
    claim.type == 'start_return' %}started{% else %}made{% endif %}{% if claim.on %} on {{ claim.on }}{% endif %}{% if
    claim.status == 'pending' %} and is still in progress{% endif %}{% endif %}.{% if claim.expectedOn %} It is expected
    by {{ claim.expectedOn }}.{% endif %}{% endfor %}
  no_refund_on_record: >-
    I don't see a refund or a return on order {{ order }} yet.
  outside_window: >-
    I'm sorry, but we can take returns and give refunds only within {{ returnDays }} days of delivery, and order {{ order
    }} was {% if deliveredOn %}delivered on {{ deliveredOn }}{% elsif shippedOn %}sent on {{ shippedOn }}{% else %}sent too
    long ago{% endif %}.
  action_dropped: >-
    We've looked into your request about {% if items %}the {{ items }} in {% endif %}order {{ order }}, and haven't gone
    ahead with it.
  change_noted: >-
    Thanks for letting us know what you need for order {{ order }}. That isn't something I can do from here.

  which_order: >-
    Could you tell me which order this is about?{% if recentOrders %} Your most recent: {{ recentOrders }}.{% else %} The
    order number is in your confirmation.{% endif %}
  unknown_order: >-
    I couldn't find {{ quotedNumber }} among the orders under your contact details. Could you check the number, or write
    from the address that you ordered with?
  which_item: >-
    Could you tell me which item in order {{ order }} you mean, and how many? The order has: {{ allItems }}.
  which_wish: >-
    {% if problem != 'none' %}I'm sorry to hear that. {% endif %}I've found order {{ order }}. What would you like us to do about it?

  article: '{{ article }}'
  complaint: >-
    I'm sorry about your experience, and thank you for telling us. We take this seriously.
  greeting: Thanks for getting in touch. How can we help? If it's about an order, please include its number.
  attachment: Thanks for the attachment. Could you tell us what happened, and which order it is about?
  withdrawal: Thanks for letting us know. We won't take your request any further.
  too_late_to_withdraw: Thanks for letting us know. Your earlier request has already been carried out, so I can't stop it from here.
  already_done: >-
    Before your last message reached us, we had already {% case type %}{% when 'refund' %}refunded {{ amount }} for{%
    when 'cancel_order' %}cancelled and refunded {{ amount }} for{% when 'start_return' %}started a return for{% else
    %}asked for priority on{% endcase %} order {{ order }}.
  colleague: A colleague will take it from here and get back to you.
  colleague_for_the_rest: A colleague will look into the rest and get back to you.
