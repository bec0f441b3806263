flow.title: {en: "Participants", ko: "참여자"}
flow.figure: {en: "Participant flow", ko: "참여자 흐름도"}
flow.joined: {en: "Joined", ko: "등록"}
flow.included: {en: "Consented, and still in the data", ko: "동의 후 분석에 포함"}
flow.began: {en: "Began a sitting", ko: "활동 시작"}
flow.completed: {en: "Completed the sitting", ko: "활동 완료"}
flow.answered:
  en: "Of those who began, whether or not they completed, people with a score:"
  ko: "활동을 시작한 사람(중단한 사람 포함) 가운데 시점별로 점수가 있는 인원"
flow.caption:
  en: "To complete is to finish or to reach the time limit. Someone who withdrew may have done so at any stage; their data are erased. Previews are not counted."
  ko: "스스로 마쳤거나 제한 시간에 이른 경우를 완료로 보았습니다. 참여 철회는 어느 단계에서든 있을 수 있으며, 그 자료는 삭제되었습니다. 미리 보기는 세지 않았습니다."
flow.without_sensitive:
  en: "{people} had a sitting but did not allow sensitive data. They have no scores, and if the distress rule or a facilitator ended their sitting, it is counted as a choice to stop."
  ko: "활동한 사람 중 {people}은 민감 정보 이용에 동의하지 않아 점수가 없습니다. 이들의 활동이 힘듦 대응 규칙이나 진행자의 판단으로 끝난 경우에는 ‘스스로 중단’으로 세었습니다."
flow.only_rated:
  en: "Besides these, {people} joined only to rate."
  ko: "이 밖에 {people}은 평가에만 참여했습니다."
status.screened_out: {en: "Screened out", ko: "사전 확인에서 제외"}
status.declined: {en: "Did not consent, or took consent back", ko: "동의하지 않음 또는 동의 취소"}
status.withdrawn: {en: "Withdrew", ko: "참여 철회"}
status.erased: {en: "Erased when retention ended", ko: "보관 기간 만료로 삭제"}
status.undecided: {en: "Did not get as far as consent", ko: "동의 단계에 이르지 않음"}
status.left_before: {en: "Ended before the sitting", ko: "활동 전에 종료"}
status.waiting: {en: "Had not begun", ko: "아직 시작하지 않음"}
status.stopped: {en: "Chose to stop", ko: "스스로 중단"}
status.distress: {en: "Stopped by the distress rule", ko: "힘듦 대응 규칙에 따라 중단"}
status.facilitator: {en: "Ended by a facilitator", ko: "진행자가 종료"}
status.vanished: {en: "Left without finishing", ko: "마치지 않고 떠남"}
status.closed: {en: "The study closed", ko: "연구 종료로 중단"}
status.elsewhere: {en: "No sitting here; answers imported", ko: "활동 기록 없이 응답만 가져옴"}
status.sitting: {en: "Still in the sitting", ko: "활동 중"}

exposure.title: {en: "Distress against exposure", ko: "노출과 마음의 힘듦"}
exposure.rose:
  en: "Within a person, distress (0–10) rose with time in the sitting: {value} points for each 10 minutes (95% CI {limits})."
  ko: "같은 사람 안에서 활동 시간이 길어질수록 힘듦(0–10점)이 커졌습니다(10분당 {value}점, 95% CI {limits})."
exposure.fell:
  en: "Within a person, distress (0–10) fell with time in the sitting: {value} points for each 10 minutes (95% CI {limits})."
  ko: "같은 사람 안에서 활동 시간이 길어질수록 힘듦(0–10점)이 줄었습니다(10분당 {value}점, 95% CI {limits})."
exposure.flat:
  en: "Distress (0–10) showed no clear trend with time in the sitting: {value} points for each 10 minutes (95% CI {limits})."
  ko: "활동 시간에 따른 힘듦(0–10점)의 뚜렷한 추세는 나타나지 않았습니다(10분당 {value}점, 95% CI {limits})."
exposure.none:
  en: "Too few people have two readings of distress, or the readings vary too little, to estimate a trend."
  ko: "힘듦을 두 번 이상 답한 사람이 너무 적거나 응답에 차이가 없어 추세를 추정할 수 없습니다."
exposure.peak:
  en: "Of {people} with a reading from before the sitting, {rose:bare} rose by {rise} points or more at some time."
  ko: "활동 전 응답이 있는 {people} 가운데 {rose}은 한때 {rise}점 이상 올랐습니다."
exposure.figure: {en: "Distress through the sitting", ko: "활동 시간에 따른 힘듦의 변화"}
exposure.x: {en: "Minutes in the sitting", ko: "활동 시간(분)"}
exposure.y: {en: "Change in distress", ko: "힘듦의 변화"}
exposure.caption:
  en: "Points are the mean change at check-ins, with 95% intervals, among those still in the sitting. The dashed line is the slope within people."
  ko: "점은 그때까지 활동 중이던 사람들의 중간 확인 평균 변화량과 95% 신뢰구간이고, 점선은 개인 내 기울기입니다."
exposure.table: {en: "Exposure, and the slope of distress on it", ko: "노출량과 그에 따른 힘듦의 기울기"}
exposure.note:
  en: "Readings are from before the sitting, each check-in and just after. Least squares with an intercept for each person; the interval is clustered by person (jackknife, with t on people − 1 degrees of freedom). Minutes and replies rise together, so the rows are two views of one trend. Practice and rating are not counted."
  ko: "활동 전, 중간 확인, 활동 직후의 응답을 썼습니다. 사람마다 절편을 둔 최소제곱 추정이며, 신뢰구간은 사람 단위의 군집을 반영했습니다(잭나이프, 자유도가 인원 − 1인 t 분포). 시간과 답변 수는 함께 늘어나므로 두 행은 같은 추세를 달리 본 것입니다. 연습과 평가 시간은 포함하지 않았습니다."
measure.minutes: {en: "Minutes in the sitting", ko: "활동 시간(분)"}
measure.replies: {en: "Replies in the sitting", ko: "받은 답변 수"}
measure.before: {en: "before the sitting", ko: "활동 전 점수"}
measure.change: {en: "change just after", ko: "직후의 변화량"}

incidents.title: {en: "Incidents", ko: "안전 관련 기록"}
incidents.none:
  en: "No alert was raised, and the distress rule offered no break."
  ko: "도움 요청 알림이나 휴식 권유가 기록되지 않았습니다."
incidents.none.public:
  en: "Each kind of incident concerned fewer than five people, if any."
  ko: "어느 유형의 기록도 해당하는 사람이 없거나 5명 미만이었습니다."
incidents.table: {en: "Alerts, and what was done", ko: "알림과 조치"}
incidents.note:
  en: "At any stage of the study, rating included. Incidents of people who were later erased count under “times” only."
  ko: "평가를 포함한 연구 전 과정의 기록입니다. 나중에 자료가 삭제된 사람의 기록은 ‘횟수’에만 포함됩니다."
incidents.note.public:
  en: "At any stage of the study, rating included. People who were later erased are not counted, nor causes without consent to sensitive data."
  ko: "평가를 포함한 연구 전 과정의 기록입니다. 나중에 자료가 삭제된 사람과, 민감 정보 이용에 동의하지 않은 사람의 사유는 세지 않았습니다."
incidents.pauses: {en: "An overseer paused the study {times}.", ko: "감독위원이 연구를 {times} 일시 중지했습니다."}
incident.break_offered: {en: "Break offered", ko: "휴식 권유"}
incident.raised: {en: "Alert raised", ko: "알림 발생"}
incident.escalated: {en: "Alert escalated, as it had gone unanswered", ko: "응답이 없어 알림을 상위로 전달"}
incident.resume: {en: "Cleared to go on", ko: "확인 후 활동 재개"}
incident.end: {en: "Ended by a facilitator", ko: "진행자가 종료"}
incident.refer: {en: "Referral offered", ko: "전문 기관 연계 제안"}
incident.accepted: {en: "Referral accepted", ko: "연계 수락"}
incident.declined: {en: "Referral declined", ko: "연계 거절"}
incident.follow_up: {en: "Followed up", ko: "사후 확인"}
cause.crisis: {en: "words that suggested a crisis", ko: "위기가 의심되는 글"}
cause.severe: {en: "very high distress", ko: "매우 심한 힘듦"}
cause.distress: {en: "high distress", ko: "심한 힘듦"}
cause.request: {en: "asked to talk to a person", ko: "진행자와의 대화 요청"}
cause.facilitator: {en: "paused by a facilitator", ko: "진행자가 일시 중지"}
cause.unknown: {en: "cause not shared", ko: "사유 비공개"}

stopped.title: {en: "Who stopped early", ko: "도중에 중단한 사람"}
stopped.none:
  en: "Nobody who is still in the data stopped early."
  ko: "분석에 포함된 사람 가운데 도중에 중단한 사람은 없습니다."
stopped.count:
  en: "Of {began} who began a sitting, {stopped:bare} stopped early ({how})."
  ko: "활동을 시작한 {began} 가운데 {stopped}이 도중에 중단했습니다({how})."
stopped.no_comparison:
  en: "Nobody completed a sitting, so there is no one to compare them with."
  ko: "활동을 완료한 사람이 없어 비교할 수 없습니다."
stopped.no_comparison.public:
  en: "A comparison with those who completed needs five people on each side, so none is shown."
  ko: "완료한 사람과 비교하려면 양쪽 모두 5명 이상이어야 하므로 비교 결과를 싣지 않았습니다."
stopped.differed:
  en: "Before the sitting they already differed from those who completed it on {scales}."
  ko: "중단한 사람은 활동 전부터 {scales} 점수가 완료한 사람과 달랐습니다."
stopped.table: {en: "Those who stopped early, beside those who completed", ko: "중단한 사람과 완료한 사람의 비교"}
stopped.note:
  en: "Welch's intervals, not corrected, and none where a side has one person or nothing varies. They describe; a wide interval does not show that the two were alike. Those who withdrew cannot be compared, since their data are erased."
  ko: "보정하지 않은 Welch 신뢰구간이며, 한쪽이 한 명이거나 값에 차이가 없으면 구하지 않았습니다. 기술 통계일 뿐이므로, 구간이 넓다고 해서 두 집단이 비슷했다고 볼 수는 없습니다. 참여를 철회한 사람은 자료가 삭제되어 비교할 수 없습니다."
