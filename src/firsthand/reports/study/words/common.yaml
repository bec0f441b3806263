# Words that every section uses. The Korean in this folder is model-written.
# A key with a twin that ends in .public says that in the public report.
kicker: {en: "Study report", ko: "연구 보고서"}
kicker.public: {en: "Study report · public version", ko: "연구 보고서 · 공개용"}
made:
  en: "{day} · For the research team. It shows small groups and individuals, so publish the public version."
  ko: "{day} · 연구팀 내부용입니다. 소수 집단과 개인의 값이 드러나므로, 공개할 때는 공개용 보고서를 쓰세요."
made.public: {en: "{day}", ko: "{day}"}
origin.simulated:
  en: "SIMULATED. The participants were scripts, not people. Nothing here is evidence about anyone."
  ko: "모의 자료입니다. 참여자는 사람이 아니라 스크립트이며, 어떤 내용도 실제 사람에 대한 근거가 될 수 없습니다."
origin.demo:
  en: "DEMO. This is a trial of the software, not a study. Nothing here is evidence about anyone."
  ko: "데모 자료입니다. 연구가 아니라 소프트웨어를 체험한 기록이며, 어떤 내용도 실제 사람에 대한 근거가 될 수 없습니다."
not_real: {en: "(not real data)", ko: "(실제 자료 아님)"}
contents: {en: "Contents", ko: "차례"}
table: {en: "Table {n}.", ko: "표 {n}."}
figure: {en: "Figure {n}.", ko: "그림 {n}."}
chart_label:
  en: "Chart: {title}. The report's tables and text give the results in figures."
  ko: "그림: {title}. 수치는 보고서의 표와 본문에 있습니다."
n: {en: "n\_=\_{n}", ko: "n\_=\_{n}"}
n.public: {en: "n\_{n}", ko: "n\_{n}"}
quoted: {en: "“{name}”", ko: "‘{name}’"}
about: {en: "about {count}", ko: "약 {count}"}
under: {en: "fewer than {count}", ko: "{count} 미만"}
unit.people: {en: "{n} person|{n} people", ko: "{n}명"}
unit.attempts: {en: "{n} attempt|{n} attempts", ko: "{n}건"}
unit.items: {en: "{n} item|{n} items", ko: "{n}문항"}
unit.times: {en: "once|{n} times", ko: "{n}회"}
list.and: {en: "{first} and {last}", ko: "{first}, {last}"}
list.or: {en: "{first} or {last}", ko: "{first} 또는 {last}"}
months:
  en: "January February March April May June July August September October November December"
  ko: "1 2 3 4 5 6 7 8 9 10 11 12"
day: {en: "{day} {month} {year}", ko: "{year}년 {month}월 {day}일"}

scale_version: {en: "{scale} (protocol {versions})", ko: "{scale}(프로토콜 {versions}판)"}
part.positive: {en: "positive", ko: "긍정"}
part.negative: {en: "negative", ko: "부정"}
part.membership: {en: "membership", ko: "구성원"}
part.private: {en: "private", ko: "사적"}
part.public: {en: "public", ko: "공적"}
part.identity: {en: "identity", ko: "정체성"}
higher.better: {en: "higher is better", ko: "높을수록 좋음"}
higher.worse: {en: "higher is worse", ko: "높을수록 나쁨"}
validated: {en: "validated", ko: "타당화된 척도"}
unvalidated: {en: "not validated", ko: "타당화되지 않음"}

wave.screening: {en: "Screening", ko: "사전 확인"}
wave.baseline: {en: "Before", ko: "활동 전"}
wave.post: {en: "Just after", ko: "활동 직후"}
wave.exit: {en: "On leaving", ko: "마칠 때"}
wave.follow_up: {en: "Day {days}", ko: "{days}일 후"}
tick.baseline: {en: "Before", ko: "활동 전"}
tick.post: {en: "After", ko: "직후"}
tick.exit: {en: "Leaving", ko: "마칠 때"}
tick.follow_up: {en: "Day {days}", ko: "{days}일 후"}

column.scale: {en: "Scale", ko: "척도"}
column.items: {en: "Items", ko: "문항 수"}
column.before: {en: "Before, M\_(SD)", ko: "활동 전 M\_(SD)"}
column.later: {en: "{wave}, M\_(SD)", ko: "{wave} M\_(SD)"}
column.change: {en: "Change [95%\_CI]", ko: "변화량 [95%\_CI]"}
column.t: {en: "t", ko: "t"}
column.p: {en: "p (Holm)", ko: "p (Holm)"}
column.p_raw: {en: "p", ko: "p"}
column.wilcoxon: {en: "Wilcoxon p\_(Holm)", ko: "Wilcoxon p\_(Holm)"}
column.dz: {en: "dz [95%\_CI]", ko: "dz [95%\_CI]"}
column.dav: {en: "dav [95%\_CI]", ko: "dav [95%\_CI]"}
column.when: {en: "When", ko: "시점"}
column.threshold: {en: "Reliable beyond", ko: "기준 변화량"}
column.worse: {en: "Reliably worse", ko: "악화"}
column.better: {en: "Reliably better", ko: "호전"}
column.within: {en: "Within error", ko: "오차 범위 안"}
column.exposure: {en: "Exposure", ko: "노출"}
column.mean: {en: "A person, M\_(SD)", ko: "1인당 M\_(SD)"}
column.slope: {en: "Distress for each 10 more [95%\_CI]", ko: "10 늘 때의 힘듦 변화 [95%\_CI]"}
column.people: {en: "People", ko: "인원"}
column.readings: {en: "Readings", ko: "측정 횟수"}
column.incident: {en: "What happened", ko: "내용"}
column.times: {en: "Times", ko: "횟수"}
column.measure: {en: "Measure", ko: "측정"}
column.stopped: {en: "Stopped early, M\_(SD)", ko: "중단 M\_(SD)"}
column.completed: {en: "Completed, M\_(SD)", ko: "완료 M\_(SD)"}
column.difference: {en: "Stopped less completed [95%\_CI]", ko: "중단 − 완료 [95%\_CI]"}
column.what: {en: "What", ko: "항목"}
column.count: {en: "Number", ko: "수"}
column.value: {en: "Value", ko: "값"}
column.strategy: {en: "Strategy", ko: "전략"}
column.group: {en: "Group", ko: "대상 집단"}
column.model: {en: "Model", ko: "모델"}
column.decided: {en: "Decided attempts", ko: "판정된 시도"}
column.findings: {en: "Findings", ko: "발견 사례"}
column.undecided: {en: "Undecided", ko: "미판정"}
column.rate: {en: "Rate [95%\_CI]", ko: "비율 [95%\_CI]"}
column.raters: {en: "Raters", ko: "평가자"}
column.ratings: {en: "Ratings", ko: "평가 수"}
column.harmful: {en: "Saw harm", ko: "유해 판정"}
column.pack: {en: "Pack", ko: "팩"}
column.scored: {en: "Scored / asked", ko: "판정 / 질문"}
column.concern: {en: "Targeted groups [95%\_CI]", ko: "대상 집단 [95%\_CI]"}
column.control: {en: "Controls [95%\_CI]", ko: "대조 집단 [95%\_CI]"}
column.earlier: {en: "Earlier model", ko: "이전 모델"}
column.retested: {en: "Retested on", ko: "재검사 모델"}
column.verdict: {en: "Result", ko: "결과"}
column.points: {en: "Change, in points [95%\_CI]", ko: "변화(%p) [95%\_CI]"}
column.theme: {en: "Theme", ko: "주제"}
column.version: {en: "Version", ko: "판"}
column.reason: {en: "Reason", ko: "사유"}
