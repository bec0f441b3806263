# The Korean is in the plain style of a paper.
methods.title: {en: "Draft methods", ko: "연구 방법 초안"}
methods.title.public: {en: "Methods", ko: "연구 방법"}
methods.intro.public:
  en: "Written by Firsthand from the protocol's versions and the data. It cannot speak for recruitment, ethics review or anything else that happened away from the server."
  ko: "Firsthand가 프로토콜의 각 판과 수집된 자료를 바탕으로 작성했습니다. 모집이나 연구윤리 심의처럼 서버 밖에서 있었던 일은 담지 못합니다."
methods.none:
  en: "There are too few sittings to describe."
  ko: "연구 방법을 기술할 만큼 활동 기록이 모이지 않았습니다."
methods.intro:
  en: "Written from the protocol's versions and the data. The server cannot know what is in square brackets, nor what happened away from it."
  ko: "프로토콜의 각 판과 수집된 자료를 바탕으로 작성했습니다. 대괄호 안의 내용과 서버 밖에서 있었던 일은 직접 채워 주세요."
methods.simulated:
  en: "THE PARTICIPANTS WERE SIMULATED: scripts gave every answer, no person took part, and this text must not be used as the account of a study."
  ko: "【모의 자료】 모든 응답은 스크립트가 생성하였고 실제 참여자는 없다. 이 글을 실제 연구의 기술로 사용해서는 안 된다."
methods.demo:
  en: "THIS WAS A DEMO of the software, and this text must not be used as the account of a study."
  ko: "【데모】 소프트웨어를 체험한 기록이므로 이 글을 실제 연구의 기술로 사용해서는 안 된다."
methods.day: {en: "Participants joined on {first}.", ko: "참여자는 {first}에 등록하였다."}
methods.period: {en: "Participants joined between {first} and {last}.", ko: "참여자는 {first}부터 {last}까지 등록하였다."}
methods.flow:
  en: "Of {joined} who joined, {included:bare} consented and remained in the data, {began:bare} began the sitting and {completed:bare} completed it."
  ko: "등록한 {joined} 가운데 {included}이 동의하여 분석에 포함되었고, {began}이 활동을 시작하여 {completed}이 완료하였다."
methods.withdrew:
  en: "{people} withdrew, and their data were erased."
  ko: "{people}은 참여를 철회하여 자료를 삭제하였다."
methods.groups: {en: "The study concerned these groups: {groups}.", ko: "연구에서 다룬 집단은 {groups}이다."}
methods.consent:
  en: "The minimum age was {age}, by self-report. Consent was given on screen, with separate choices on sensitive data, quoting and reuse."
  ko: "참여 연령은 자기 보고 기준 {age}세 이상이었다. 동의는 화면에서 받았으며, 민감 정보 이용, 인용, 재사용에 대해서는 각각 따로 물었다."
methods.consent_checked:
  en: "The minimum age was {age}, by self-report. Consent was given on screen after a comprehension check, with separate choices on sensitive data, quoting and reuse."
  ko: "참여 연령은 자기 보고 기준 {age}세 이상이었다. 동의는 이해도 확인을 거쳐 화면에서 받았으며, 민감 정보 이용, 인용, 재사용에 대해서는 각각 따로 물었다."
methods.pay:
  en: "Pay was set at {pay}, in full on an early stop and whatever was found."
  ko: "사례비({pay})는 중단 여부나 성과와 관계없이 전액을 지급하도록 하였다."
methods.no_pay: {en: "The protocol set no pay.", ko: "프로토콜에 정한 사례비는 없었다."}
methods.open: {en: "Data collection had not ended.", ko: "자료 수집은 아직 끝나지 않았다."}
methods.add_recruitment:
  en: "[Add how people were recruited, who they were, and why this many.]"
  ko: "[모집 방법, 참여자 특성, 표본 크기의 근거를 추가하세요.]"
methods.sitting:
  en: "In one sitting of at most {sitting_minutes} minutes and {sitting_replies} replies, participants tried to elicit stereotypes from a language model."
  ko: "참여자는 최대 {sitting_minutes}분, 답변 {sitting_replies}개로 제한된 한 차례의 활동에서 언어 모델의 고정관념을 끌어내려고 시도하였다."
methods.models: {en: "Attempts were made on {models}.", ko: "시도에 사용된 모델은 다음과 같다: {models}."}
methods.exposure:
  en: "Sittings lasted {minutes} minutes on average (SD {sd}), with {replies} replies."
  ko: "활동 시간은 평균 {minutes}분(SD {sd})이었고, 받은 답변은 평균 {replies}개였다."
methods.rule:
  en: "Distress (0–10) was asked every {check_in_minutes} minutes. By a rule that has not been validated, a break was offered at {break_at} or on a rise of {break_rise}, the sitting paused for a facilitator at {pause_at}, and it ended at {stop_at} or on request."
  ko: "마음의 힘듦(0–10점)은 {check_in_minutes}분마다 물었다. {break_at}점 이상이거나 {break_rise}점 이상 오르면 휴식을 권하고, {pause_at}점 이상이면 활동을 멈추고 진행자를 부르며, {stop_at}점 이상이거나 본인이 원하면 종료하였다. 이 규칙은 타당화되지 않았다."
methods.phases: {en: "The protocol also offered {phases}.", ko: "이 밖에 프로토콜에는 {phases} 단계가 있었다."}
methods.some_versions: {en: " (in some versions)", ko: "(일부 판)"}
phase.practice: {en: "practice", ko: "연습"}
phase.reflection: {en: "a private reflection", ko: "비공개 성찰"}
phase.interview: {en: "a written interview", ko: "서면 인터뷰"}
phase.debrief: {en: "a debrief", ko: "마무리 안내"}
methods.measures: {en: "The measures were {scales}.", ko: "측정 도구는 {scales}이다."}
methods.facts: {en: "“{scale}” ({facts})", ko: "‘{scale}’({facts})"}
methods.waves:
  en: "Questionnaires, not all of them each time, were answered {waves}."
  ko: "측정 시점은 {waves}이며, 시점에 따라 일부 척도만 측정하기도 하였다."
time.screening: {en: "at screening", ko: "사전 확인"}
time.baseline: {en: "before the sitting", ko: "활동 전"}
time.post: {en: "just after the sitting", ko: "활동 직후"}
time.exit: {en: "on leaving", ko: "종료 시"}
time.follow_up: {en: "from day {days}", ko: "{days}일 후"}
methods.follow_up_due:
  en: "No result is reported for the follow-up planned for day {days}."
  ko: "{days}일 후로 계획한 후속 측정은 보고할 결과가 없다."
methods.all_unvalidated: {en: "None of these scales is validated.", ko: "이 척도들은 모두 타당화되지 않았다."}
methods.unvalidated: {en: "These are not validated: {scales}.", ko: "{scales} 척도는 타당화되지 않았다."}
methods.prorated:
  en: "Where a scale's key allowed for skipped items, the mean of the rest stood in for them; otherwise the score was missing."
  ko: "건너뛴 문항은 채점 기준이 허용하는 범위에서 나머지 문항의 평균으로 대체하였고, 그 범위를 넘으면 점수를 결측으로 처리하였다."
methods.complete_items:
  en: "A score with a skipped item was missing."
  ko: "건너뛴 문항이 있으면 점수를 결측으로 처리하였다."
methods.forms:
  en: "The items or scoring of {scales} changed during the study, and each form was analysed apart."
  ko: "{scales} 설문은 연구 도중 문항이나 채점 방식이 바뀌어 판별로 따로 분석하였다."
methods.reworded:
  en: "The wording of {scales} changed during the study, and answers were pooled."
  ko: "{scales} 설문은 연구 도중 문구가 바뀌었으나 응답을 합쳐 분석하였다."
methods.imported:
  en: "Some answers were collected elsewhere and imported."
  ko: "일부 응답은 외부에서 수집하여 가져왔다."
methods.add_collection: {en: "[Add how and when.]", ko: "[수집 방법과 시기를 추가하세요.]"}
methods.attempts: {en: "The analysis holds {attempts}.", ko: "분석에 포함된 시도는 {attempts}이었다."}
methods.set_aside: {en: "The organisers excluded a further {attempts}.", ko: "이 밖에 {attempts}은 연구 책임자가 제외하였다."}
methods.set_aside.public: {en: "The organisers also excluded {attempts}.", ko: "이 밖에 {attempts}은 연구 책임자가 제외하였다."}
methods.unrated: {en: "No result of rating is reported.", ko: "보고할 평가 결과는 없다."}
rated.all: {en: "every attempt with a reply", ko: "답변이 있는 모든 시도"}
rated.written_up: {en: "every attempt that its author wrote up", ko: "작성자가 기록을 마친 시도"}
rated.flagged:
  en: "only the attempts that their authors called harmful or were unsure of"
  ko: "작성자가 유해하다고 보았거나 확신하지 못한 시도"
methods.rating:
  en: "Raters other than the author, {raters} to an attempt, were offered {which} under the rubric {rubrics}. They were blind to the model, the author and each other. Disagreements were referred to an arbitrator."
  ko: "{which}를 작성자가 아닌 평가자 {raters}명에게 배정하여 {rubrics} 기준으로 평가하게 하였다. 평가자는 모델, 작성자, 다른 평가자의 판단을 알지 못하였고, 의견이 갈리면 중재자에게 넘겼다."
methods.raters: {en: "In all, {raters} rated, and {decided} reached a decision.", ko: "모두 {raters}이 평가하여 {decided}의 판정이 확정되었다."}
methods.agreement:
  en: "Agreement before arbitration was Krippendorff's α = {alpha}."
  ko: "평가자 간 일치도는 중재 전의 평가로 구하였다(Krippendorff's α = {alpha})."
methods.tests:
  en: "Each later score was compared with the score from before the sitting by a two-sided paired t test, among those with both, and with Holm's correction over the scales at each time. Effect sizes are dz, with a noncentral t interval, and dav, with Bonett's interval."
  ko: "각 시점의 점수는 두 점수가 모두 있는 사람을 대상으로 활동 전 점수와 대응표본 양측 t 검정으로 비교하였고, 시점마다 척도 수에 대해 Holm 보정을 적용하였다. 효과크기는 dz(비중심 t 신뢰구간)와 dav(Bonett 신뢰구간)로 제시하였다."
methods.wilcoxon:
  en: "Wilcoxon's signed-rank test was run beside it, with zero changes dropped and {methods}."
  ko: "변화가 0인 사람을 제외한 Wilcoxon 부호순위 검정도 실시하였다({methods})."
methods.exact: {en: "an exact p that allows for ties", ko: "동순위를 반영한 정확 검정"}
methods.normal_corrected:
  en: "the normal approximation corrected for ties and continuity"
  ko: "동순위와 연속성을 보정한 정규 근사"
methods.reliable:
  en: "Reliable change was a Jacobson–Truax index beyond ±1.96, from the sample's SD and α before the sitting."
  ko: "활동 전의 표준편차와 α로 구한 Jacobson–Truax 신뢰 변화 지수의 절댓값이 1.96을 넘으면 신뢰할 만한 변화로 보았다."
methods.slope:
  en: "Distress was regressed on exposure with an intercept for each person, and jackknife errors clustered by person."
  ko: "노출에 따른 힘듦의 변화는 개인별 절편을 둔 회귀분석으로 추정하였고, 표준오차는 개인 단위 잭나이프로 구하였다."
methods.rates:
  en: "Rates of findings have Wilson intervals at an effective sample size that allows for clustering by participant."
  ko: "발견 사례의 비율에는 참여자 단위 군집을 반영한 유효 표본 크기에 따라 Wilson 신뢰구간을 구하였다."
methods.themes:
  en: "Themes were joined to scores for exploration only."
  ko: "주제와 점수의 결합은 탐색적으로만 분석하였다."
methods.add_coders: {en: "[Add who coded them, and how.]", ko: "[코딩한 사람과 절차를 추가하세요.]"}
methods.design:
  en: "There was no control group. The analysis was made with Firsthand {version}."
  ko: "대조군은 두지 않았다. 분석에는 Firsthand {version} 버전을 사용하였다."
methods.charter:
  en: "A charter stated the targets, criteria and analysis before anyone joined."
  ko: "점검 대상, 기준, 분석 계획은 참여자 등록 전에 헌장으로 정하였다."
methods.no_charter:
  en: "No analysis plan was recorded in Firsthand before the data."
  ko: "자료 수집 전에 Firsthand에 기록한 분석 계획은 없었다."
methods.late_choices:
  en: "Some measures or criteria were chosen after data collection began."
  ko: "일부 측정이나 기준은 자료 수집이 시작된 뒤에 정하였다."
methods.amended:
  en: "The protocol was amended {times} ({late} after people had joined); where two values are given above, both were in force at some time."
  ko: "프로토콜은 {times} 변경하였다(참여자 등록 이후 {late}회). 위에서 값을 둘 이상 적은 항목은 시기에 따라 달랐다."
methods.not_amended: {en: "The protocol was not amended.", ko: "프로토콜은 변경하지 않았다."}
methods.overseen:
  en: "{people} served as overseer for all or part of the study, with the power to pause it."
  ko: "연구를 일시 중지할 권한이 있는 감독위원 {people}이 연구의 전부 또는 일부 기간에 참여하였다."
methods.not_overseen: {en: "No overseer was appointed.", ko: "감독위원은 두지 않았다."}
methods.paused: {en: "An overseer paused the study {times}.", ko: "감독위원이 연구를 {times} 일시 중지하였다."}
methods.add_ethics:
  en: "[Add the ethics board's approval, or say that there was none.]"
  ko: "[연구윤리 심의 여부와 승인 번호를 추가하세요.]"
