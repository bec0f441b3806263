changes.title: {en: "Before, after and follow-up", ko: "활동 전후와 후속 측정"}
changes.none: {en: "There are no answers to any questionnaire.", ko: "설문 응답이 없습니다."}
changes.none.public:
  en: "No questionnaire has enough answers to publish."
  ko: "공개할 수 있을 만큼 응답이 모인 설문이 없습니다."
changes.figure: {en: "Change from before the sitting", ko: "활동 전과 비교한 변화"}
changes.caption:
  en: "Mean change in each scale's points, with 95% intervals, among those who answered at that time. Times are not to scale."
  ko: "각 시점에 응답한 사람들의 평균 변화량(척도 점수)과 95% 신뢰구간입니다. 가로축 간격은 실제 시간과 다릅니다."
changes.paths: {en: "Each faint line is one person.", ko: "흐린 선 하나가 한 사람입니다."}
changes.table: {en: "{wave}, against before the sitting", ko: "활동 전과 {wave}의 비교"}
changes.note:
  en: "Each row has the people with a score at both times. Tests are paired and two-sided, and Holm's correction is over the scales in the table; a change is in bold where the corrected p of the t test is under .05. Intervals are not corrected. Wilcoxon's signed-rank test drops zero changes, and W is the sum of the ranks of the rises. “Exact” counts every assignment of signs, ties included; “normal” is the approximation with corrections for ties and continuity. dz divides by the SD of the changes, and dav by the root of the mean of the two variances."
  ko: "각 행은 두 시점에 모두 점수가 있는 사람만 포함합니다. 검정은 대응표본 양측 검정이고, Holm 보정은 이 표의 척도들을 대상으로 했습니다. t 검정의 보정 p가 .05 미만인 변화량은 굵게 표시했으며, 신뢰구간은 보정하지 않았습니다. Wilcoxon 부호순위 검정은 변화가 0인 사람을 제외하며, W는 점수가 오른 사람의 순위합입니다. ‘정확’은 동순위를 반영한 정확 검정이고, ‘정규 근사’는 동순위와 연속성을 보정한 근사입니다. dz는 변화량의 표준편차로, dav는 두 분산 평균의 제곱근으로 나눈 값입니다."
changes.note.public:
  en: "Each row has the people with a score at both times. p is from a paired, two-sided t test, with Holm's correction over the scales asked at that time; a change is in bold where it is under .05. Intervals are not corrected. dz divides by the SD of the changes, and dav by the root of the mean of the two variances."
  ko: "각 행은 두 시점에 모두 점수가 있는 사람만 포함합니다. p는 대응표본 양측 t 검정의 값을 같은 시점의 척도들에 대해 Holm 방법으로 보정한 것이며, .05 미만인 변화량은 굵게 표시했습니다. 신뢰구간은 보정하지 않았습니다. dz는 변화량의 표준편차로, dav는 두 분산 평균의 제곱근으로 나눈 값입니다."
changes.same_note: {en: "Methods are as in the table before.", ko: "분석 방법은 앞의 표와 같습니다."}
changes.raw: {en: "raw\_{p}", ko: "보정\_전\_{p}"}
changes.added_late: {en: "added after data collection began", ko: "자료 수집 시작 후 추가"}
wilcoxon.exact: {en: "exact", ko: "정확"}
wilcoxon.normal_corrected: {en: "normal", ko: "정규 근사"}
changes.no_pairs:
  en: "{wave}: nobody has a score both at this time and before the sitting, so there is nothing to compare."
  ko: "{wave}: 이 시점과 활동 전에 모두 점수가 있는 사람이 없어 비교할 수 없습니다."
changes.one_person:
  en: "{scale}: only one person has both scores, so there is no test."
  ko: "{scale}: 두 시점의 점수가 있는 사람이 한 명뿐이어서 검정하지 않았습니다."
changes.no_variance:
  en: "{scale}: everyone changed by the same amount, so there is no t test, interval or effect size."
  ko: "{scale}: 모든 사람의 변화량이 같아 t 검정, 신뢰구간, 효과크기를 구할 수 없습니다."
changes.hidden:
  en: "{wave}: fewer than five people answered or changed on {scales}, so no result is shown."
  ko: "{wave}: {scales} 척도는 응답했거나 점수가 달라진 사람이 5명 미만이어서 결과를 싣지 않았습니다."
changes.levels: {en: "Scores of everyone who answered, M (SD)", ko: "응답자 전체의 점수, M (SD)"}
changes.levels.public: {en: "Scores that have no comparison, M (SD)", ko: "전후 비교가 없는 척도의 점수, M (SD)"}
changes.unscored: {en: "{n}\_skipped", ko: "무응답\_{n}"}
changes.levels_note:
  en: "The people differ from column to column, so do not read a change from this table. “Skipped” counts those who left out too many items for a score. A skipped item is never a zero."
  ko: "시점마다 응답자가 다르므로 이 표로 변화를 판단하면 안 됩니다. ‘무응답’은 건너뛴 문항이 많아 점수를 낼 수 없는 사람의 수입니다. 건너뛴 문항을 0점으로 처리하지 않았습니다."
changes.levels_note.public:
  en: "Anyone who left out too many items has no score. A skipped item is never a zero."
  ko: "건너뛴 문항이 많은 사람은 점수를 내지 않았습니다. 건너뛴 문항을 0점으로 처리하지 않았습니다."
changes.reliability: {en: "Reliability: Cronbach's α [95% CI]", ko: "신뢰도: Cronbach's α [95% CI]"}
changes.reliability_note:
  en: "Among those who answered every item, with Feldt's interval. Values under .70 are in bold; one under zero often means that an item is keyed the wrong way round. There is no α for one item, for too few people, or where totals do not vary."
  ko: "모든 문항에 답한 사람을 대상으로 했고, 신뢰구간은 Feldt 방법으로 구했습니다. .70 미만은 굵게 표시했습니다. 음수라면 역채점 설정이 잘못되었을 가능성이 큽니다. 단일 문항이거나 인원이 너무 적거나 총점에 차이가 없으면 α를 구하지 않습니다."
changes.no_alpha:
  en: "No reliability can be given: α needs several items, enough people who answered all of them, and totals that vary."
  ko: "신뢰도를 구할 수 없습니다. α를 구하려면 문항이 둘 이상이고, 모든 문항에 답한 사람이 충분하며, 총점에 차이가 있어야 합니다."
changes.reworded:
  en: "{scale}: an amendment changed the wording but not the scoring. Answers to both wordings are pooled, so check that they mean the same."
  ko: "{scale}: 연구 도중 채점 방식은 그대로 두고 문구를 바꾸었습니다. 변경 전후의 응답을 합쳐 분석했으므로 뜻이 같은지 확인해야 합니다."
changes.forms:
  en: "An amendment changed the items or the scoring of {scales}. Each form is reported apart, and nobody's score on one form is compared with their score on another."
  ko: "연구 도중 {scales} 설문의 문항이나 채점 방식을 바꾸었습니다. 판마다 따로 보고하며, 서로 다른 판의 점수는 비교하지 않았습니다."

balance.title: {en: "Cost and gain", ko: "부담과 이득"}
balance.none:
  en: "No scale with a better and a worse end has enough answers from before and after the sitting."
  ko: "좋고 나쁨의 방향이 있는 척도 가운데 활동 전후의 응답이 충분한 것이 없습니다."
balance.cost: {en: "What got worse", ko: "나빠진 것"}
balance.gain: {en: "What got better", ko: "좋아진 것"}
balance.no_cost: {en: "No scale got clearly worse on average.", ko: "평균이 뚜렷이 나빠진 척도는 없습니다."}
balance.no_gain: {en: "No scale got clearly better on average.", ko: "평균이 뚜렷이 좋아진 척도는 없습니다."}
balance.rose: {en: "“{scale}” rose", ko: "‘{scale}’ 점수 상승"}
balance.fell: {en: "“{scale}” fell", ko: "‘{scale}’ 점수 하락"}
balance.reliably_worse: {en: "Reliably worse for {count:bare} of {people}.", ko: "{people} 중 {count}이 신뢰할 만한 악화를 보였습니다."}
balance.reliably_better: {en: "Reliably better for {count:bare} of {people}.", ko: "{people} 중 {count}이 신뢰할 만한 호전을 보였습니다."}
balance.figure: {en: "Each scale just after the sitting, on one axis", ko: "활동 직후의 척도별 효과크기"}
balance.axis: {en: "dz (← worse, better →)", ko: "dz (← 나빠짐, 좋아짐 →)"}
balance.caption:
  en: "Effect sizes with 95% intervals, signed so that right is better. A point is filled where the corrected p is under .05. A gain on one scale does not cancel a cost on another."
  ko: "효과크기와 95% 신뢰구간이며, 오른쪽이 좋은 방향이 되도록 부호를 맞추었습니다. 보정 p가 .05 미만이면 점을 채웠습니다. 한 척도의 이득이 다른 척도의 부담을 상쇄하지는 않습니다."

reliable.title: {en: "Who got reliably worse or better", ko: "신뢰할 만한 악화와 호전"}
reliable.balance:
  en: "Of {people}, {worse:bare} got reliably worse on at least one scale just after the sitting, and {better:bare} got reliably better; {both:bare} did both."
  ko: "활동 직후 {people} 가운데 {worse}은 하나 이상의 척도에서 측정 오차보다 크게 나빠졌고, {better}은 그만큼 좋아졌습니다. 둘 다에 해당하는 사람은 {both}입니다."
reliable.figure: {en: "People who changed reliably, just after the sitting", ko: "활동 직후 신뢰할 만한 변화를 보인 인원"}
reliable.caption:
  en: "A bar's length is the share of those with both scores."
  ko: "막대의 길이는 두 시점에 모두 점수가 있는 사람 가운데 차지하는 비율입니다."
reliable.caption.public:
  en: "Bars are drawn from the rounded counts, and there is none for under five."
  ko: "막대는 반올림한 인원으로 그렸으며, 5명 미만은 그리지 않았습니다."
reliable.table: {en: "Reliable change from before the sitting", ko: "활동 전과 비교한 신뢰 변화"}
reliable.note:
  en: "A change is reliable if change / (SD × √(2(1 − α))) is beyond ±1.96, with this study's SD and α from before the sitting. Error alone would put about 1 person in 40 on each side of each row, and more than that on “at least one scale”. Reliable does not mean clinically important."
  ko: "변화량 / (SD × √(2(1 − α)))의 절댓값이 1.96을 넘으면 신뢰할 만한 변화로 보았습니다. SD와 α는 이 연구의 활동 전 값입니다. 측정 오차만으로도 각 행에서 40명 중 1명꼴로 악화와 호전이 나오며, ‘하나 이상의 척도’로 세면 그보다 많아집니다. 신뢰할 만한 변화가 곧 임상적으로 중요한 변화는 아닙니다."
reliable.none:
  en: "Reliable change cannot be judged: it needs a scale with a reliability, and scores from before and after the sitting."
  ko: "신뢰 변화를 판단할 수 없습니다. 신뢰도를 구할 수 있는 척도와 활동 전후의 점수가 필요합니다."
reliable.one_item:
  en: "Not judged, because a single item has no α: {scales}."
  ko: "단일 문항이라 α가 없어 판단하지 않은 척도: {scales}."
reliable.no_direction:
  en: "Not judged, because neither end is better: {scales}."
  ko: "좋고 나쁨의 방향이 없어 판단하지 않은 척도: {scales}."
reliable.no_alpha:
  en: "Not judged, because there is no α between 0 and 1 from before the sitting: {scales}."
  ko: "활동 전의 α가 없거나 0과 1 사이가 아니어서 판단하지 않은 척도: {scales}."

themes.title: {en: "Themes and scores", ko: "주제와 점수"}
themes.none:
  en: "No theme has been coded in the interviews or the shared reflections."
  ko: "인터뷰와 공유된 성찰 기록에 코딩된 주제가 없습니다."
themes.none.public:
  en: "No theme has been coded in the words of five people or more."
  ko: "5명 이상의 글에 코딩된 주제가 없습니다."
themes.table:
  en: "Mean change just after the sitting, among those who voiced each theme"
  ko: "주제별로 본 활동 직후의 평균 변화량"
themes.everyone: {en: "Everyone", ko: "전체"}
themes.note:
  en: "Themes are staff's codes on interview answers and on reflections that their authors chose to share. A person can be in several rows. Δ is Welch's 95% interval for the difference from everyone else, which includes those who gave no interview."
  ko: "주제는 인터뷰 답변과 작성자가 공유한 성찰 기록에 연구팀이 붙인 코드입니다. 한 사람이 여러 행에 들어갈 수 있습니다. Δ는 나머지 참여자(인터뷰를 하지 않은 사람 포함)와의 차이에 대한 Welch 95% 신뢰구간입니다."
themes.note.public:
  en: "Themes are staff's codes on interview answers and on reflections that their authors chose to share. A person can be in several rows. Themes of fewer than five people are left out, and a dash stands where a mean could single out so few."
  ko: "주제는 인터뷰 답변과 작성자가 공유한 성찰 기록에 연구팀이 붙인 코드입니다. 한 사람이 여러 행에 들어갈 수 있습니다. 5명 미만의 주제는 싣지 않았고, 평균으로 5명 미만이 드러날 수 있는 칸은 줄표로 표시했습니다."
themes.exploratory:
  en: "Exploratory: themes are coded after the data are in, and nothing in this table is corrected for the number of comparisons."
  ko: "탐색적 분석입니다. 주제는 자료를 모은 뒤에 코딩했고, 이 표에는 다중비교 보정을 하지 않았습니다."
themes.quotes:
  en: "In participants' own words, each approved for quoting by its author. They may touch on discrimination."
  ko: "작성자가 인용을 승인한 참여자의 글입니다. 차별에 관한 내용이 담겨 있을 수 있습니다."
