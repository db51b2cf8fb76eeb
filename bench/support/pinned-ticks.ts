/** The ticks of the shortest route known through each level. Lower one when a shorter route is found. */
export const PINNED_TICKS: Readonly<Record<string, number>> = {
  'lvl-1': 598,
  'lvl-2': 469,
  'lvl-3': 447,
  'lvl-4': 648,
  'lvl-5': 609,
  'lvl-6': 444,
  'lvl-7': 675,
  'lvl-8': 587,
  'lvl-9': 602,
  'lvl-10': 448,
  'lvl-11': 617,
  'lvl-12': 658,
  'lvl-13': 495,
  'lvl-14': 536,
  'lvl-15': 1144,
  'level-1': 1173,
};

/** The same for the generated Mario levels, in the order of their numbers. 0 where no route is known. */
export const GENERATED_TICKS: Readonly<Record<string, readonly number[]>> = {
  ge: [422, 399, 415, 404, 415, 411, 416, 399, 397, 399, 414, 419, 422, 401, 397, 454, 397, 405, 436, 411],
  hopper: [601, 594, 616, 602, 594, 599, 594, 606, 594, 594, 594, 594, 602, 596, 598, 615, 594, 594, 604, 614],
  notch: [474, 461, 463, 468, 469, 466, 472, 460, 481, 487, 465, 445, 456, 474, 453, 464, 448, 489, 459, 497],
  notchParam: [588, 608, 595, 595, 588, 590, 610, 596, 606, 601, 588, 598, 606, 607, 596, 616, 596, 603, 611, 588],
  notchParamRand: [609, 625, 597, 596, 595, 610, 609, 601, 600, 626, 619, 600, 589, 599, 593, 588, 623, 593, 590, 589],
  ore: [623, 602, 614, 658, 638, 646, 664, 683, 604, 634, 689, 641, 715, 610, 616, 642, 610, 602, 646, 636],
  patternCount: [0, 675, 0, 681, 658, 680, 642, 0, 644, 650, 0, 651, 673, 650, 677, 0, 704, 649, 653, 705],
  patternOccur: [681, 662, 670, 672, 643, 626, 0, 739, 697, 712, 0, 0, 697, 0, 654, 0, 664, 648, 0, 630],
  patternWeightCount: [0, 614, 692, 614, 675, 636, 645, 612, 656, 634, 652, 657, 635, 639, 665, 645, 670, 608, 657, 0],
};
