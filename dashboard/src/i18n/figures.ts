export const figuresEn = {
  someOf: (shown: string, all: string) => `Showing ${shown} of ${all}.`,
  showMore: 'Show more',
  lastAsked: (day: string) => `Last asked ${day}`,
};

export const figuresZh: typeof figuresEn = {
  someOf: (shown, all) => `共 ${all} 条，显示 ${shown} 条。`,
  showMore: '显示更多',
  lastAsked: (day) => `最近提问：${day}`,
};
