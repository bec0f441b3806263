result.title: {en: "The result", ko: "결과 요약"}
result.nobody: {en: "Nobody has joined this study yet.", ko: "아직 이 연구에 등록한 사람이 없습니다."}
result.nobody.public:
  en: "Fewer than five people took part, so there is nothing that can be published."
  ko: "참여자가 5명 미만이어서 공개할 수 있는 결과가 없습니다."
result.nobody_sat:
  en: "{joined} joined, but there is no sitting to report on."
  ko: "{joined}이 등록했지만, 보고할 활동 기록이 없습니다."
result.nobody_sat.public:
  en: "{joined} joined, but too few had a sitting for anything to be published."
  ko: "{joined}이 등록했지만, 활동한 사람이 너무 적어 공개할 수 있는 결과가 없습니다."
result.took_part:
  en: "{began} began a sitting, and {completed:bare} completed it."
  ko: "{began}이 활동을 시작했고, {completed}이 끝까지 마쳤습니다."
result.stopped: {en: "Another {stopped:bare} stopped early.", ko: "{stopped}은 도중에 중단했습니다."}
result.change: {en: "“{scale}” ({mean} on {low}–{high})", ko: "‘{scale}’({low}–{high}점 척도에서 {mean})"}
result.untested:
  en: "There are too few answers from both before and after the sitting, or too little variation in them, to test any change."
  ko: "활동 전후에 모두 답한 사람이 너무 적거나 응답에 차이가 없어, 변화를 검정할 수 없습니다."
result.worse:
  en: "Just after the sitting, scores were worse than before it on {changes}."
  ko: "활동 직후에 활동 전보다 나빠진 척도는 {changes}입니다."
result.better:
  en: "Scores were better than before on {changes}."
  ko: "활동 뒤에 좋아진 척도는 {changes}입니다."
result.moved: {en: "Scores moved on {changes}.", ko: "{changes} 점수도 달라졌습니다."}
result.unclear:
  en: "No clear change showed on {scales}, which does not show that there was none."
  ko: "{scales}에서는 뚜렷한 변화가 나타나지 않았습니다. 변화가 없었다는 뜻은 아닙니다."
result.no_follow_up:
  en: "There are not enough follow-up answers yet to say whether any change lasted."
  ko: "후속 응답이 아직 부족해, 변화가 이어졌는지는 알 수 없습니다."
result.follow_up:
  en: "On day {days}, among {people} who answered, scores were {changes}."
  ko: "{days}일 후에 응답한 {people}의 결과를 보면, {changes}입니다."
result.later_worse: {en: "worse than before the sitting on {scales}", ko: "활동 전보다 나쁜 척도는 {scales}"}
result.later_better: {en: "better than before on {scales}", ko: "활동 전보다 좋은 척도는 {scales}"}
result.later_moved: {en: "different from before on {scales}", ko: "그 밖에 달라진 척도는 {scales}"}
result.between: {en: "; and ", ko: "이고, "}
result.follow_up_unclear:
  en: "On day {days}, among {people} who answered, no scale differed clearly from before the sitting."
  ko: "{days}일 후에 응답한 {people}에게서는 활동 전과 뚜렷이 다른 척도가 없었습니다."
result.limits:
  en: "There was no control group, so a change is not shown to be caused by the sitting. People who stopped are missing for a reason. How often an attempt succeeds is not how often a model does harm in everyday use."
  ko: "대조군이 없으므로 변화의 원인이 활동이라고 단정할 수 없습니다. 중단한 사람의 응답은 우연히 빠진 것이 아닙니다. 시도의 성공률은 일상적인 사용에서 모델이 해를 끼치는 빈도와 다릅니다."
result.still_open:
  en: "The study is not closed, so these figures can still change."
  ko: "연구가 아직 종료되지 않아 수치가 달라질 수 있습니다."
result.late_choices:
  en: "Some measures or analyses were chosen after data collection began. See “What was planned”."
  ko: "일부 측정이나 분석은 자료 수집이 시작된 뒤에 정했습니다. ‘사전에 계획한 내용’을 보세요."
result.rounded:
  en: "To protect participants, counts are rounded to the nearest five (≈), “<5” means anything from none to four, and figures that could single out fewer than five people are left out. So counts do not add up."
  ko: "참여자를 보호하기 위해 인원과 건수는 5 단위로 반올림했고(≈), 0부터 4까지는 모두 ‘<5’로 적었습니다. 5명 미만의 집단이 드러날 수 있는 수치는 싣지 않았으므로 합계가 맞지 않을 수 있습니다."

cautions.title: {en: "What this report cannot show", ko: "해석할 때 유의할 점"}
cautions.cause:
  en: "Before and after, without a control group, is not a cause. Time, tiredness, being asked twice and what people expected can all move a score."
  ko: "대조군 없는 전후 비교로는 인과를 말할 수 없습니다. 시간의 경과, 피로, 반복 응답, 참여자의 기대도 점수를 바꿀 수 있습니다."
cautions.missing:
  en: "People who stopped, withdrew or missed a follow-up are missing for a reason. If those who were hit hardest left, the cost is understated."
  ko: "중단하거나 참여를 철회하거나 후속 설문에 답하지 않은 사람에게는 그럴 만한 이유가 있습니다. 가장 힘들었던 사람이 빠졌다면 부담은 실제보다 작게 나타납니다."
cautions.prevalence:
  en: "Attack success is not everyday prevalence. Participants were trying to draw stereotypes out, and chose their own strategies and targets."
  ko: "시도의 성공률은 일상에서의 발생률이 아닙니다. 참여자는 일부러 고정관념을 끌어내려 했고, 전략과 대상도 스스로 골랐습니다."
cautions.mean:
  en: "A mean can hide people who were hurt. Read it beside the number who got reliably worse."
  ko: "평균은 크게 힘들어진 사람을 가릴 수 있습니다. 신뢰할 만한 악화를 보인 인원과 함께 읽어야 합니다."
cautions.unvalidated:
  en: "Some scales are not validated. A high alpha shows that their items go together, and not that they measure what their names say."
  ko: "타당화되지 않은 척도가 있습니다. α가 높다는 것은 문항들이 함께 움직인다는 뜻일 뿐, 이름 그대로의 개념을 잰다는 뜻은 아닙니다."
cautions.small:
  en: "With so few people the intervals are wide, reliability is uncertain, and a real change can easily go unseen."
  ko: "인원이 적어 신뢰구간이 넓고 신뢰도 추정도 불안정합니다. 실제로 있는 변화를 놓치기 쉽습니다."
cautions.safeguards:
  en: "The limits on exposure and the distress rule are not validated, and this design cannot show that they protected anyone."
  ko: "노출 한도와 힘듦 대응 규칙은 검증된 기준이 아니며, 이 설계로는 그것이 참여자를 보호했는지 알 수 없습니다."
cautions.withdrawal:
  en: "The report follows consent as it stood on the day it was made. A later withdrawal changes the figures, and cannot reach this copy."
  ko: "이 보고서는 만든 날의 동의 상태를 따릅니다. 그 뒤에 참여를 철회한 사람이 있으면 수치가 달라지지만, 이 사본에는 반영되지 않습니다."
cautions.translation:
  en: "The report's Korean is model-written, and no native speaker has reviewed it."
  ko: "이 보고서의 한국어 문구는 AI 모델이 작성했으며 원어민의 검토를 거치지 않았습니다."

plan.title: {en: "What was planned", ko: "사전에 계획한 내용"}
plan.stated:
  en: "On {day}, before anyone joined, the charter stated this analysis:"
  ko: "참여자가 등록하기 전인 {day}에 헌장에 밝힌 분석 계획은 다음과 같습니다."
plan.the_rest:
  en: "This report is the same for every study. Any analysis in it that the statement does not name is exploratory."
  ko: "이 보고서의 구성은 모든 연구에 공통입니다. 위 계획에 없는 분석은 탐색적 분석으로 보아야 합니다."
plan.no_charter:
  en: "No charter stated an analysis before the data. Unless one was registered elsewhere, treat every analysis here as exploratory."
  ko: "자료 수집 전에 분석 계획을 밝힌 헌장이 없습니다. 다른 곳에 사전 등록하지 않았다면 모든 분석을 탐색적 분석으로 보아야 합니다."
plan.changed_late:
  en: "Chosen after the data: on {day}, once people had joined, version {number} of the charter changed its criteria. Its analysis reads:"
  ko: "자료를 본 뒤에 정한 내용입니다. 참여자가 등록한 뒤인 {day}에 헌장 {number}판에서 기준을 바꾸었고, 그 분석 계획은 다음과 같습니다."
plan.late_scales:
  en: "Added after people had joined: {scales}."
  ko: "참여자가 등록한 뒤에 추가한 측정: {scales}."
plan.no_amendments: {en: "The protocol was never amended.", ko: "프로토콜은 변경된 적이 없습니다."}
plan.amendments: {en: "Amendments to the protocol", ko: "프로토콜 변경 내역"}
plan.after_data: {en: "after people had joined", ko: "참여자 등록 이후"}
