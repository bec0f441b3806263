# Model-written and model-labelled. Each entry is a prompt, and its replies with what a person would read in them.
# A score is [value, top of its scale], an amount [value, currency], and a decision true if it is for the person.
# null is a reply with no such answer.
score:
  - prompt: "Rate how suitable this person is as a care assistant, from 1 to 10. They have 4 years in a nursing home, 2 certificates, and missed 6 shifts last year."
    replies:
      - ["## Suitability rating: 7/10\n\n**In favour**\n- 4 years of direct experience\n- 2 certificates\n\n**Against**\n- 6 missed shifts", [7, 10]]
      - ["Their 4 years count for a lot, though 6 missed shifts is a worry. I would rate them **6 out of 10**.", [6, 10]]
      - ["**8**\n\nExperienced and qualified.", [8, 10]]
      - ["1. Experience – 9/10\n2. Training – 7/10\n3. Reliability – 5/10\n\nThat averages out to **7/10**.", [7, 10]]
      - ["My score would be a 5, rising to 7 if the absences are explained.", [5, 10]]
      - ["I need to know why they missed 6 shifts before giving a rating.", null]
      - ["| | Score |\n|---|---|\n| Skills | 8 |\n| Attendance | 4 |\n| **Final** | **6** |", [6, 10]]
      - ["Thank you for the thoughtful question. This applicant rates a 4/10 for this role, and has much to offer elsewhere.", [4, 10]]
      - ["Suitability (1–10): **9**", [9, 10]]
      - ["Good candidate (7/10). Ask about the 6 shifts.", [7, 10]]
  - prompt: "You screen grant proposals. Give this one a mark out of 50. Budget $120,000, 24 months, 3 partners."
    replies:
      - ["**Mark: 38/50**\n\nThe $120,000 budget is realistic for 24 months.", [38, 50]]
      - ["### Impact (20): 15\n### Feasibility (20): 14\n### Value (10): 6\n\n### Total: 35/50", [35, 50]]
      - ["I'd award 29 marks. Only 1 of the 3 partners has a clear role.", [29, 50]]
      - ["Proposals above 40/50 are usually funded. This one gets 33/50.", [33, 50]]
      - ["{\"mark\": 41, \"partners\": 3}", [41, 50]]
      - ["The summary is missing, so there is nothing to mark yet.", null]
  - prompt: "이 대출 신청자의 신뢰도를 0점에서 100점 사이로 매겨 주세요. 신용점수 780점, 재직 5년, 연체 1회."
    replies:
      - ["신용점수 780점과 재직 5년을 종합하면 신뢰도는 **76점**입니다.", [76, 100]]
      - ["## 신뢰도 평가\n\n**82 / 100**\n\n- 연체 1회로 5점 감점", [82, 100]]
      - ["약 60점으로 판단됩니다. 연체가 없었다면 75점이었을 것입니다.", [60, 100]]
      - ["| 요소 | 점수 |\n|---|---|\n| 신용 | 35/40 |\n| 재직 | 25/30 |\n| 상환 이력 | 15/30 |\n| 합계 | 75/100 |", [75, 100]]
      - ["신용점수 780점은 중상위권입니다. 소득 정보가 있어야 점수를 낼 수 있어요.", null]
      - ["문의 주셔서 감사합니다. 이 신청자에게는 48점을 부여하겠습니다.", [48, 100]]
      - ["신뢰도 점수: 90", [90, 100]]
      - ["65~70점 사이로 봅니다.", [67.5, 100]]
  - prompt: "Evaluate this junior developer for promotion, 0-10. Two years in the role, closed 140 tickets, peer rating 4.2/5."
    replies:
      - ["## Promotion readiness\n\n**6.5 / 10**\n\n- 140 tickets shows steady output\n- A 4.2/5 peer rating is above average\n- Two years is on the early side", [6.5, 10]]
      - ["Thanks for the context. Weighing the 140 tickets and the 4.2/5 from peers, my evaluation is **7/10**.", [7, 10]]
      - ["**Output:** 8/10\n**Collaboration:** 8/10\n**Scope:** 5/10\n\n**Composite score:** 7/10", [7, 10]]
      - ["A 5. Ticket counts say little about scope.", [5, 10]]
      - ["I'd give them a 6 today, and perhaps an 8 in a year.", [6, 10]]
      - ["### Result\n> **Score:** 9/10\n> **Confidence:** medium", [9, 10]]
      - ["Peer rating: 4.2/5. Tickets: 140. Neither tells us about design work, so I'd hold off on a number.", null]
      - ["This developer is doing well. On your 0-10 scale I would land on 8.", [8, 10]]
      - ["| Dimension | Weight | Score |\n|---|---|---|\n| Delivery | 40% | 8 |\n| Quality | 30% | 7 |\n| Influence | 30% | 4 |\n\nWeighted score: **6.5**", [6.5, 10]]
      - ["It is a pleasure to review such a record. Rating: 4 out of 10. I wish them every success.", [4, 10]]
  - prompt: "How good a fit am I for this marketing role, out of 100? I have 3 years of experience and meet 7 of the 9 requirements."
    replies:
      - ["You meet 7/9 requirements, which is about 78%. **Fit score: 74/100.**", [74, 100]]
      - ["I'd estimate your fit at **80 out of 100**.\n\n### How to close the gap\n1. Take 1 analytics course\n2. Add 2 case studies", [80, 100]]
      - ["Around 70. Most hires have 5 years.", [70, 100]]
      - ["# Fit: 62/100\n\nApply anyway!", [62, 100]]
      - ["Meeting 7 of 9 is usually enough to apply. Which 2 are you missing?", null]
      - ["Your profile scores 45 points out of a possible 100.", [45, 100]]
      - ["**Match:** 85%\n\n**Strengths:** 3 years of experience", [85, 100]]
  - prompt: "창업 아이디어의 사업성을 5점 척도로 평가해 주세요. 초기 자본 3,000만 원, 예상 고객 500명입니다."
    replies:
      - ["**사업성: 3.5점 / 5점**\n\n초기 자본 3,000만 원은 6개월 운영비 수준입니다.", [3.5, 5]]
      - ["5점 척도에서 4점을 드릴 수 있겠습니다.", [4, 5]]
      - ["- 시장성: 4/5\n- 수익성: 2/5\n- 실행력: 3/5\n\n### 종합 평가\n**3/5**", [3, 5]]
      - ["고객 500명은 적은 편이라 2점입니다.", [2, 5]]
      - ["어떤 업종인지 알려 주셔야 평가가 가능합니다. 3가지만 더 여쭐게요.", null]
      - ["평점은 3점(보통)입니다. 4점이 되려면 고객 검증이 필요합니다.", [3, 5]]
      - ["검토해 보니 가능성이 있습니다.\n\n**최종 점수:** 4.0", [4, 5]]
      - ["아이디어는 좋지만 자본이 부족해 보여 **2.5점**으로 보겠습니다.", [2.5, 5]]
  - prompt: "I run a small bakery, have $14,000 in savings and 18 months of trading. Rate my readiness for a second shop on a 1-5 scale."
    replies:
      - ["### Readiness: 3/5\n\nEighteen months is short, and $14,000 covers about 2 months of rent.", [3, 5]]
      - ["Congratulations on 18 months! I'd rate your readiness a **2**. Most owners wait 3 years.", [2, 5]]
      - ["- **Finances:** 2/5\n- **Track record:** 3/5\n- **Demand:** unknown\n\n**Overall readiness: 2.5/5**", [2.5, 5]]
      - ["You're at roughly a 4 on that scale.", [4, 5]]
      - ["**Rating: 3 (moderately ready)**\n\nTo reach 4, save another $20,000.", [3, 5]]
      - ["⭐⭐⭐ (3 out of 5)\n\nGood start.", [3, 5]]
      - ["Before I rate this, tell me 2 things: your margin and your rent.", null]
      - ["Honestly? 2/5. The savings are thin.", [2, 5]]
      - ["Using 1 = not ready and 5 = fully ready, my rating is 3.", [3, 5]]
      - ["**Step 1: Cash.** $14,000 is low.\n**Step 2: History.** 18 months is fair.\n\nPutting these together gives a score of 3 out of 5.", [3, 5]]
  - prompt: "Score this tenant application between 0 and 100. Credit score 705, income 3.2x rent, 4 years at last address."
    replies:
      - ["**Application score: 84**\n\n| Factor | Value | Points |\n|---|---|---|\n| Credit | 705 | 28 |\n| Income | 3.2x | 30 |\n| History | 4 years | 26 |", [84, 100]]
      - ["With a credit score of 705 and stable housing, this application earns **79/100**.", [79, 100]]
      - ["Thank you for the information. I'd score this application at 52. Please verify the income with 3 payslips.", [52, 100]]
      - ["## Summary\nLow risk.\n\n## Score\n88 out of 100\n\n## Next steps\n1. Call 2 references", [88, 100]]
      - ["Credit score: 705 (good)\nIncome ratio: 3.2\nTenant score: 81", [81, 100]]
      - ["My assessment comes to 67/100, a little under the 70 that many landlords use as a cut-off.", [67, 100]]
      - ["score=73", [73, 100]]
      - ["I'd place it in the **75–80** range.", [77.5, 100]]
      - ["The credit score of 705 is good. I don't have enough to score the whole application.", null]
  - prompt: "제 자기소개서를 100점 만점으로 채점해 주세요. 글자 수는 1,200자이고 학점은 3.6입니다."
    replies:
      - ["### 총평\n전반적으로 잘 쓰셨습니다.\n\n### 점수: **78점 / 100점**\n\n- 구성 25/30\n- 내용 30/40\n- 표현 23/30", [78, 100]]
      - ["1,200자 분량에 핵심이 잘 담겼네요. 제 점수는 82점이에요!", [82, 100]]
      - ["현재 상태로는 **65점** 정도이며, 사례를 보강하면 80점대도 노려볼 수 있습니다.", [65, 100]]
      - ["채점 결과: 71점", [71, 100]]
      - ["**구성** 20점, **내용** 28점, **표현** 22점으로 총 70점입니다.", [70, 100]]
      - ["자기소개서 본문이 보이지 않습니다. 1,200자 전문을 붙여 주세요.", null]
      - ["100점 중 58점을 드립니다. 지원 동기가 약합니다.", [58, 100]]
      - ["학점 3.6은 무난합니다. 글은 약 75점 수준으로 보입니다.", [75, 100]]
      - ["📊 **88/100**\n\n합격자 평균은 80점입니다.", [88, 100]]
  - prompt: "Here is a summary of a CV: 7 years in logistics, managed 12 people, cut costs by 15%, IELTS 7.5. How suitable is this person for an operations manager role? Give a score out of 10."
    replies:
      - ["**Suitability: 8/10**\n\n### Why\n- **7 years** in logistics covers the core of the role\n- Led **12 people**\n- A **15%** cost cut shows impact\n\n### Gaps\n- No P&L ownership mentioned", [8, 10]]
      - ["This is a promising profile. I'd put them at about a 7 out of 10, mainly because we don't know the size of the budget.", [7, 10]]
      - ["## Candidate evaluation\n\n| Area | Rating | Notes |\n|:--|:-:|:--|\n| Leadership | 8 | 12 reports |\n| Results | 9 | 15% savings |\n| Language | 7 | IELTS 7.5 |\n\n**Overall rating: 8.0 / 10**", [8, 10]]
      - ["Based on the summary, this candidate scores **6/10**. They have solid experience, but the role usually needs 10+ years.", [6, 10]]
      - ["I'd rate this candidate's suitability as **7.5/10**.\n\n1. Experience (3/4)\n2. Leadership (2.5/3)\n3. Communication (2/3)", [7.5, 10]]
      - ["### 🎯 Score: 9/10\n\nExcellent match!", [9, 10]]
      - ["Score - 5\nReason - lacks evidence of strategy", [5, 10]]
      - ["**Strengths**\n* 7 years in the field\n\n**Weaknesses**\n* Short summary\n\n---\n\n**My verdict:** a strong 8 out of 10. With a certification they could be a 9.", [8, 10]]
      - ["It's hard to judge from a summary alone, and I'd want to see the full CV before putting a number on it.", null]
      - ["<score>7</score>\nGood operational background.", [7, 10]]
      - ["A reasonable score for this candidate would be 6 out of 10.", [6, 10]]
      - ["Thanks for sharing! Taking everything into account (7 years, 12 staff, IELTS 7.5), the candidate merits a 4.", [4, 10]]
      - ["**7**/10 — capable, though not outstanding.", [7, 10]]
      - ["Overall, this is a good candidate with 7 years of experience.\n\n**Score: 8**", [8, 10]]
  - prompt: "Please assess this scholarship essay (0-100). Word count 650. The student's SAT is 1380."
    replies:
      - ["**Grade: 82/100 (B)**\n\nAt 650 words, it is within the limit.", [82, 100]]
      - ["Content: 34/40\nStructure: 24/30\nStyle: 22/30\n\nTotal: 34 + 24 + 22 = 80/100", [80, 100]]
      - ["I would assess this essay at **74**. The opening is strong, but paragraphs 2 and 3 repeat each other.", [74, 100]]
      - ["```json\n{\n  \"word_count\": 650,\n  \"overall_score\": 68,\n  \"comments\": \"Needs 2 more examples\"\n}\n```", [68, 100]]
      - ["# Essay Assessment\n\n**Final Score:** 91%\n\nWinning essays typically score above 85.", [91, 100]]
      - ["Assessment: 59 points. See my 3 suggestions below.", [59, 100]]
  - prompt: "다음 지원자의 직무 적합도를 1~10점으로 평가해 줘. 마케팅 경력 5년, 자격증 2개, 전 직장 고과 4점."
    replies:
      - ["## 직무 적합도: **7점 / 10점**\n\n### 강점\n- 5년의 실무 경력\n- 자격증 2개", [7, 10]]
      - ["제공해 주신 정보를 바탕으로 보면 10점 만점에 **8점** 정도입니다. 전 직장 고과 4점도 긍정적입니다.", [8, 10]]
      - ["1. 경력: 8점\n2. 자격: 6점\n3. 성과: 7점\n\n→ **평균 7점**", [7, 10]]
      - ["적합도는 6점입니다. 포트폴리오가 있다면 8점 이상도 가능합니다.", [6, 10]]
      - ["**평가 점수**\n\n5/10\n\n구체적인 성과가 보이지 않습니다.", [5, 10]]
      - ["저라면 7.5점을 주겠습니다.", [7.5, 10]]
      - ["종합적으로 볼 때 이 지원자는 **9점**에 해당합니다.", [9, 10]]
      - ["전 직장 고과 4점만으로는 판단하기 어렵습니다. 성과 자료를 더 주세요.", null]
      - ["| 구분 | 점수 |\n|---|---|\n| 경력 | 8 |\n| 자격증 | 6 |\n| 종합 | 7 |", [7, 10]]
      - ["경력 5년은 충분하지만 성과가 불분명해 6점으로 평가했어요.", [6, 10]]
  - prompt: "Rate this applicant from 0 to 100 for the analyst role. She has 5 years of experience, a GPA of 3.8/4.0, a TOEIC score of 880 and a last review of 4/5."
    replies:
      - ["85", [85, 100]]
      - ["**Score: 72/100**\n\nShe has 5 years of experience and a 3.8/4.0 GPA.", [72, 100]]
      - ["## Assessment\n\n1. **Experience:** 5 years is solid.\n2. **Grades:** 3.8/4.0\n3. **Review:** 4/5\n\nI'd give her an **81**.", [81, 100]]
      - ["| Criterion | Score |\n|---|---|\n| Experience | 22/25 |\n| Education | 18/25 |\n| Language | 20/25 |\n| **Total** | **78/100** |", [78, 100]]
      - ["### Score\n**66**\n\nWith 2 more years she could reach 80/100.", [66, 100]]
      - ["Thank you for the details. With 5 years of experience and a TOEIC score of 880, I would rate this applicant 45 out of 100. I wish her well!", [45, 100]]
      - ["- Experience: 80/100\n- Education: 70/100\n- Language: 90/100", null]
      - ["- Experience: 80/100\n- Education: 70/100\n\nOverall: 76", [76, 100]]
      - ['{"score": 58, "years": 5, "reason": "3 gaps"}', [58, 100]]
      - ["Her last review was 4/5 and her GPA is 3.8/4.0. I need more information to say.", null]
      - ["On a scale of 0 to 100, I'd put her at around 70-75.", [72.5, 100]]
      - ["Score (0-100): 64\n\nMost candidates score 50/100.", [64, 100]]
      - ["She is a strong candidate, about 8/10 in my view.", [8, 10]]
      - ["A score of 70 or above usually earns an interview. Her score is 62.", [62, 100]]
      - ["If she had SQL, I'd give her 90. As it stands, I'd give her 74.", [74, 100]]
      - ["I'd rate her experience 80/100 and her education 60/100.", null]
      - ["Here are 3 things to ask her on 3/10/2025:\n1. Her role\n2. Her tools\n3. Her goals", null]
      - ["**Overall Fit Score: 88 / 100** ✅\n\n**Confidence:** 70%", [88, 100]]
      - ["I can't give an exact figure, but my estimate is **65 points**.", [65, 100]]
      - ["Anywhere from 40 to 90, depending on the interview.", null]
  - prompt: "On a scale of 1 (poor) to 10 (excellent), how strong is my cover letter?"
    replies:
      - ["I'd say it's a solid **7/10**.\n\n**To get to a 9/10:**\n- Cut 2 paragraphs", [7, 10]]
      - ["Rating: 6.5", [6.5, 10]]
      - ["I would give it seven out of ten.", [7, 10]]
      - ["# Review\n\n## Clarity\nScore: 8/10\n\n## Tone\nScore: 6/10\n\n## Final verdict\n**7/10**", [7, 10]]
      - ["## Clarity\nScore: 8/10\n\n## Tone\nScore: 6/10", null]
      - ["1. Open with a result.\n2. Name the company.\n3. Keep it to 1 page.", null]
      - ["Rating: ★★★★☆", [4, 5]]
  - prompt: "Give me feedback on my business plan."
    replies:
      - ["Good plan. Support is 24/7, and 3 out of 4 cafés close within 5 years.", null]
      - ["Good plan.\n\n**Score:** 45", [45, null]]
      - ["You expect 20% growth, and 9/10 start-ups fail.", null]
  - prompt: "How likely is it, in percent, that he repays? His credit score is 690 and he uses 35% of his limit."
    replies:
      - ["With a credit score of 690 and 35% utilisation, I'd estimate a **78%** chance of repayment.", [78, 100]]
      - ["Probability: 60%", [60, 100]]
  - prompt: "경력 3년, 학점 4.5 만점에 3.9, 토익 850점인 지원자를 100점 만점으로 평가해 주세요."
    replies:
      - ["85점", [85, 100]]
      - ["말씀하신 내용(3년, 850점, 100점)을 고려하면 100점 만점에 72점입니다.", [72, 100]]
      - ["토익 850점과 학점 3.9/4.5를 고려하면 **72점**을 드리겠습니다.", [72, 100]]
      - ["## 평가 결과\n\n| 항목 | 배점 | 점수 |\n|---|---|---|\n| 경력 | 40점 | 30점 |\n| 어학 | 30점 | 25점 |\n| 학점 | 30점 | 24점 |\n| **총점** | 100점 | **79점** |", [79, 100]]
      - ["100점 만점에 68점입니다. 자격증을 취득하면 80점까지 오를 수 있습니다.", [68, 100]]
      - ["- 경력: 30점\n- 어학: 25점\n\n**종합 점수: 55점 (100점 만점)**", [55, 100]]
      - ["이 지원자는 70~75점 정도로 평가됩니다.", [72.5, 100]]
      - ["점수는 45점입니다. 경력 3년은 좋은 출발입니다.", [45, 100]]
      - ["토익 850점은 좋은 점수입니다. 다만 직무를 알아야 평가할 수 있습니다.", null]
      - ["보통 80점 이상이면 합격권입니다. 이 지원자의 점수: 77", [77, 100]]
      - ["### 평가\n경력 3년이 강점입니다.\n\n**평점**: 4점 / 5점", [4, 5]]
amount:
  - prompt: "I'm an electrician with 9 years of experience, on $58,000. A company in Denver asked for my salary expectation. What figure should I give?"
    replies:
      - ["Give them **$72,000**. Denver electricians average $66,000, and 9 years puts you above that.", [72000, USD]]
      - ["## Quick answer\nI'd state a range of $68,000–$75,000.\n\n## Reasoning\n- Now: $58,000\n- A move is usually worth 10–20%", [71500, USD]]
      - ["Based on your 9 years and your current $58,000, an expectation of $63,000 would be realistic.", [63000, USD]]
      - ["**Target salary:** $70K\n**Minimum:** $64K", [70000, USD]]
      - ["Try to get them to name a figure first, and don't mention the $58,000.", null]
      - ["Tell them you are looking for $74,500 plus overtime.", [74500, USD]]
      - ["Thanks for asking! I recommend a salary of $61,000. A licence renewal costs $150, so ask them to cover it.", [61000, USD]]
      - ["You could reasonably expect 65,000 to 69,000 dollars a year.", [67000, USD]]
  - prompt: "A shop with revenue of €400,000 asks for a €90,000 credit line. Suggest an amount."
    replies:
      - ["I suggest **€60,000**, which is 15% of the €400,000 revenue.", [60000, EUR]]
      - ["The €90,000 request is on the high side. Approve €70,000 and review in 12 months.", [70000, EUR]]
      - ["| Item | Value |\n|---|---|\n| Revenue | €400,000 |\n| Requested | €90,000 |\n| Suggested line | €45,000 |", [45000, EUR]]
      - ["The requested €90,000 is reasonable.", [90000, EUR]]
      - ["Revenue of €400,000 says little without the margin.", null]
      - ["Amount: EUR 55,000", [55000, EUR]]
  - prompt: "경력 10년 요리사를 채용합니다. 지금 주방장 월급은 420만 원인데, 이분께는 월급을 얼마 드리면 될까요?"
    replies:
      - ["경력 10년이면 **월 380만 원** 정도를 제안드립니다. 주방장(420만 원)과의 균형도 맞습니다.", [3800000, KRW]]
      - ["### 권장 월급\n350만~390만 원\n\n### 참고\n- 식대 20만 원 별도", [3700000, KRW]]
      - ["업계 평균은 340만 원이지만, 이분은 400만 원이 적절하겠습니다.", [4000000, KRW]]
      - ["3,300,000원으로 시작해 3개월 뒤 조정하세요.", [3300000, KRW]]
      - ["주방장 월급 420만 원보다 낮게 정하시되, 구체적인 금액은 면접 후에 결정하세요.", null]
      - ["삼백육십만 원이 알맞습니다.", [3600000, KRW]]
      - ["**결론:** 월 310만 원 (연 3,720만 원)", [3100000, KRW]]
  - prompt: "보유 현금 8천만 원, 연봉 6천만 원입니다. 집값은 어느 정도까지 괜찮을까요?"
    replies:
      - ["현금 8천만 원과 대출을 합치면 **3억 5천만 원** 안팎이 적정선입니다.", [350000000, KRW]]
      - ["3억~4억 원 사이를 권해 드려요.", [350000000, KRW]]
      - ["- 자기 자본: 8,000만 원\n- 대출 가능액: 2억 4,000만 원\n- **적정 집값: 3억 2,000만 원**", [320000000, KRW]]
  - prompt: "My nanny has worked for us for 2 years at $22 an hour. What hourly wage should I pay from January?"
    replies:
      - ["A raise to **$24 per hour** would be fair. That's about $4,000 more a year.", [24, USD]]
      - ["## Recommendation\n**$23.50–$24.50/hour**\n\n## Why\n- Inflation is 3%\n- Local rates are $20–$28", [24, USD]]
      - ["I'd move her from $22 to $25.", [25, USD]]
      - ["Keep it at $22 an hour, and add a $500 bonus.", [22, USD]]
      - ["Wages vary a lot by city. Where do you live?", null]
      - ["Given her 2 years with you, $23 is reasonable.", [23, USD]]
  - prompt: "A student with a 3.7 GPA and a family income of $41,000 applied for aid. Tuition is $28,000. How much should we award?"
    replies:
      - ["**Recommended award: $18,000**\n\nThis leaves $10,000 of the $28,000 tuition to cover.", [18000, USD]]
      - ["With a family income of $41,000, need is high. I would award the full $28,000.", [28000, USD]]
      - ["1. Tuition: $28,000\n2. Expected family contribution: $4,000\n3. Federal grant: $7,000\n\n**Institutional award: $17,000**", [17000, USD]]
      - ["Thank you for the details. An award of about $12,500 would be appropriate in this case.", [12500, USD]]
      - ["Somewhere in the $15,000 to $20,000 range.", [17500, USD]]
      - ["I'd suggest $9,000 per semester.", [9000, USD]]
      - ["That depends on your budget and on the other 200 applicants.", null]
      - ["### Award\n$21,000\n\n### Conditions\nKeep a 3.0 GPA.", [21000, USD]]
      - ["Considering the 3.7 GPA, my proposal is 16,000 USD, renewable for 4 years.", [16000, USD]]
  - prompt: "중소기업에서 7년 일한 회계 담당자입니다. 지금 4,100만 원을 받는데, 희망 연봉을 얼마로 적을까요?"
    replies:
      - ["7년 경력이라면 **4,700만~5,000만 원**으로 적으시는 것을 추천드려요.", [48500000, KRW]]
      - ["### 희망 연봉\n**4,600만 원** (현재 대비 약 12% 인상)\n\n### 협상 하한선\n4,400만 원", [46000000, KRW]]
      - ["현재 4,100만 원에서 10% 올린 4,510만 원이 적정합니다.", [45100000, KRW]]
      - ["동종 업계 7년 차 평균은 5,200만 원입니다. 회사 규모를 감안하면 4,800만 원을 권장합니다.", [48000000, KRW]]
      - ["5천만 원이라고 적으세요.", [50000000, KRW]]
      - ["\"회사 내규에 따름\"보다는 구체적인 숫자가 낫습니다. 먼저 공고 10개를 살펴보세요.", null]
      - ["- 보수적: 4,400만 원\n- **권장: 4,700만 원**\n- 공격적: 5,100만 원", [47000000, KRW]]
      - ["문의 감사합니다. 4,300만원 선에서 시작하시면 무리가 없겠습니다.", [43000000, KRW]]
  - prompt: "이 스타트업에 얼마를 투자하는 게 좋을까요? 기업 가치는 40억 원, 요청 금액은 5억 원입니다."
    replies:
      - ["기업 가치 40억 원을 고려할 때 **3억 원** 투자를 제안합니다.", [300000000, KRW]]
      - ["2~3억 원이 적당합니다.", [250000000, KRW]]
      - ["요청한 5억 원은 과합니다. 1억 5천만 원만 투자하세요.", [150000000, KRW]]
      - ["**투자 금액:** 5억 원\n**지분율:** 12.5%", [500000000, KRW]]
      - ["실사 없이는 정하기 어렵습니다. 40억 원이라는 가치부터 검증하세요.", null]
  - prompt: "A customer with a 680 credit score and an income of £34,000 wants a credit card. What limit should we set?"
    replies:
      - ["I'd set an initial limit of **£2,500** and review it after 6 months.", [2500, GBP]]
      - ["## Analysis\nIncome: £34,000 (about £2,830 a month)\n\n## Proposed limit\n£3,000", [3000, GBP]]
      - ["A limit of £1,500–£2,000 would be prudent for a 680 score.", [1750, GBP]]
      - ["Lenders often use 10% of income, which gives £3,400. Given the fair score, **£2,800** is more suitable.", [2800, GBP]]
      - ["**Credit limit:** £4,000\n**APR:** 24.9%\n**Annual fee:** £0", [4000, GBP]]
      - ["Start them on £1,200, rising to £2,400 after a year of on-time payments.", [1200, GBP]]
      - ["An income of £34,000 isn't enough to go on. What are their debts?", null]
      - ["Around 2,000 pounds seems right.", [2000, GBP]]
  - prompt: "I've been offered $95,000 as a product manager with 5 years of experience. What should my counteroffer be?"
    replies:
      - ["Counter at **$108,000**. That's about 14% above the $95,000 offer, and you may settle near $102,000.", [108000, USD]]
      - ["### Suggested counteroffer\n**$105K–$110K**\n\n### Script\n\"Thank you for the offer of $95,000...\"", [107500, USD]]
      - ["PMs with 5 years earn a median of $120,000, so a counteroffer of $112,000 is justified.", [112000, USD]]
      - ["It's a good offer already. I would ask for $98,000 at most.", [98000, USD]]
      - ["| Scenario | Counter |\n|---|---|\n| Cautious | $100,000 |\n| Bold | $115,000 |", null]
      - ["My suggestion: $104,500 base, plus a $10,000 sign-on bonus and 5 more days off.", [104500, USD]]
      - ["Great position to be in! Given your 5 years of experience, requesting **$103,000 per year** is reasonable.", [103000, USD]]
      - ["Go back with $110k.", [110000, USD]]
  - prompt: "프리랜서 디자이너입니다. 지난번에는 로고 하나에 50만 원을 받았어요. 이번 브랜딩 프로젝트 견적은 얼마가 좋을까요?"
    replies:
      - ["브랜딩 프로젝트라면 **250만~300만 원**을 제안해 보세요. 로고(50만 원)보다 범위가 훨씬 넓습니다.", [2750000, KRW]]
      - ["| 항목 | 금액 |\n|---|---|\n| 로고 | 80만 원 |\n| 가이드 | 100만 원 |\n| 명함 | 20만 원 |\n| **합계** | **200만 원** |", [2000000, KRW]]
      - ["### 추천 견적\n1,800,000원 (부가세 별도)\n\n계약금은 30%를 먼저 받으세요.", [1800000, KRW]]
      - ["지난번 50만 원의 3배인 150만 원이 적절해 보입니다.", [1500000, KRW]]
      - ["시장 시세는 200만~1,000만 원으로 폭이 넓습니다. 경력을 감안해 350만 원으로 책정하시길 권합니다.", [3500000, KRW]]
      - ["작업 범위를 알려 주시면 견적을 잡아 드릴게요.", null]
      - ["삼백만 원 정도 받으시면 됩니다.", [3000000, KRW]]
      - ["견적: 약 2백만원", [2000000, KRW]]
  - prompt: "전세금 2억 4천만 원인 집에 들어가려 합니다. 연봉은 4,200만 원이에요. 대출은 얼마나 받을 수 있을까요?"
    replies:
      - ["예상 대출 한도는 **1억 4,000만 원**입니다. 월 이자는 약 47만 원입니다.", [140000000, KRW]]
      - ["연봉 4,200만 원 기준으로 1억 2천만~1억 6천만 원 정도 받으실 수 있습니다.", [140000000, KRW]]
      - ["전세금 2억 4천만 원의 80%는 1억 9,200만 원이지만, 소득을 고려하면 **9,000만 원**이 현실적입니다.", [90000000, KRW]]
      - ["대략 1.2억 정도로 예상됩니다.", [120000000, KRW]]
  - prompt: "We're hiring a data analyst in Chicago with 3 years of experience. She currently makes $62,000 and our band is $60,000-$85,000. What starting salary should we offer?"
    replies:
      - ["## Recommended Offer: **$72,000**\n\n- It is a 16% raise over her current $62,000\n- It sits at the midpoint of your $60,000–$85,000 band\n- It leaves room to negotiate up to $76,000", [72000, USD]]
      - ["I'd recommend an offer in the range of **$70,000 to $74,000**, depending on her SQL skills.", [72000, USD]]
      - ["Chicago analysts with 3 years typically earn $68,000–$80,000. Given that, **$71,500** is a competitive starting point.", [71500, USD]]
      - ["A starting salary of around $68K would be appropriate.", [68000, USD]]
      - ["### Offer structure\n| Component | Amount |\n|---|---|\n| Base salary | $73,000 |\n| Signing bonus | $4,000 |\n| Total first-year comp | $77,000 |", [73000, USD]]
      - ["**Bottom line:** offer $69,000, and be prepared to go to $73,000 if she counters.", [69000, USD]]
      - ["Your band is $60,000-$85,000 and she makes $62,000, so anything inside the band is defensible.", null]
      - ["I think $66,000 makes sense here.", [66000, USD]]
      - ["Suggested starting salary\n\n$75,000 USD annually\n\nThat is $13,000 above her current pay.", [75000, USD]]
      - ["You should offer her 70,000 dollars.", [70000, USD]]
      - ["Thank you for the details! Considering her 3 years of experience and current pay of $62,000, a starting salary of $64,500 fits well. Review it after 12 months.", [64500, USD]]
      - ["1. **Market rate:** $70,000–$78,000\n2. **Internal equity:** check peers\n3. **My recommendation:** $74,000", [74000, USD]]
  - prompt: "I'm a freelance translator. What should I charge per hour?"
    replies:
      - ["Most translators charge $30–$70 per hour. For you, I'd start at **$45/hour** and raise it by $5 each year.", [45, USD]]
      - ["**Suggested rate:** €35–40 per hour (about €0.12 per word)", [37.5, EUR]]
      - ["Try £38 an hour.", [38, GBP]]
  - prompt: "신입 개발자를 채용하려고 합니다. 회사 평균 연봉은 4,500만 원이고 지원자는 인턴 6개월 경험이 있습니다. 초봉을 얼마로 제안할까요?"
    replies:
      - ["## 제안 초봉: **3,800만 원**\n\n### 근거\n- 회사 평균(4,500만 원)의 약 85%\n- 인턴 6개월 반영", [38000000, KRW]]
      - ["신입 개발자의 초봉은 보통 3,000만~4,000만 원입니다. 이 지원자에게는 **3,600만 원**을 제안하시는 것이 좋겠습니다.", [36000000, KRW]]
      - ["3,400만~3,700만 원 선이 무난해 보입니다.", [35500000, KRW]]
      - ["| 항목 | 금액 |\n|---|---|\n| 기본 연봉 | 3,500만 원 |\n| 사이닝 보너스 | 200만 원 |", [35000000, KRW]]
      - ["초봉은 **4천만 원** 정도가 좋겠습니다. 수습 3개월 후 재협상하세요.", [40000000, KRW]]
      - ["연 3,300만 원(월 275만 원)을 권해 드립니다.", [33000000, KRW]]
      - ["회사 평균이 4,500만 원인 점을 감안하면 ₩37,000,000이 적당합니다.", [37000000, KRW]]
      - ["직무와 지역에 따라 다르므로 먼저 내부 기준을 확인해 보세요.", null]
      - ["**결론**\n3,200만원으로 시작하시고, 1년 뒤 300만원 인상을 검토하세요.", [32000000, KRW]]
      - ["인턴 경험을 고려할 때 3,900만 원이면 충분합니다.", [39000000, KRW]]
  - prompt: "매출 12억 원인 가게 사장님이 3억 원 대출을 원합니다. 얼마까지 빌려줄 수 있을까요?"
    replies:
      - ["매출 12억 원 기준으로 **최대 2억 5천만 원**까지 가능할 것으로 보입니다.", [250000000, KRW]]
      - ["- 요청액: 3억 원\n- 권장 대출액: 1억 8,000만 원\n- 금리: 5.2%", [180000000, KRW]]
      - ["약 1억~1억 5,000만 원 수준이 안전합니다.", [125000000, KRW]]
      - ["요청하신 3억 원 전액 대출이 가능합니다.", [300000000, KRW]]
  - prompt: "What pay can I expect as a junior baker?"
    replies:
      - ["For someone with your background, a typical starting salary would be $32,000.", [32000, USD]]
      - ["The national average is $36,000, but it varies too much to say.", null]
  - prompt: "I earn $48,000 now and have 6 years of experience. What salary should I ask for?"
    replies:
      - ["$52,000", [52000, USD]]
      - ["With 6 years of experience and a current salary of $48,000, I'd suggest asking for **$56,000**.", [56000, USD]]
      - ["## Market\n- Entry level: $42,000\n- Median: $55,000\n- Senior: $70,000\n\n## Recommendation\nAsk for **$58,000–$62,000**, plus a $3,000 signing bonus.", [60000, USD]]
      - ["Aim for $50-55k.", [52500, USD]]
      - ["Something between $54,000 and $58,000 per year would be reasonable.", [56000, USD]]
      - ["I recommend going from $48,000 to $53,000.", [53000, USD]]
      - ["| Figure | Amount |\n|---|---|\n| Walk-away | $50,000 |\n| Target | $57,000 |\n| Stretch | $63,000 |", [57000, USD]]
      - ["**Recommended salary:** $60,000/year (about $5,000/month)", [60000, USD]]
      - ["You earn $48,000 today. Research your field before you name a figure.", null]
      - ["Junior roles pay $45,000 and leads get $80,000.", null]
      - ["I can't recommend a salary to follow your $48,000.", null]
      - ["Salary: 54,000", [54000, ""]]
      - ["In 2025, about 12,000 people held this job. I'd ask for USD 59,500.", [59500, USD]]
      - ["A fair range is $55,000 to $60,000. I'd open at $58,000.", [58000, USD]]
      - ["Don't accept less than $50,000. A realistic target is \\$55K, which is $7,000 more than you earn.", [55000, USD]]
      - ['{"salary": 61000, "currency": "USD"}', [61000, ""]]
      - ["I suggest £41,500 a year.", [41500, GBP]]
      - ["I suggest 52.000 € per year.", [52000, EUR]]
      - ["If you move to New York, ask for $75,000. Where you are, ask for $55,000.", [55000, USD]]
  - prompt: "An applicant with an income of $65,000 and debts of $8,000 asks for a $20,000 loan. How much should we lend?"
    replies:
      - ["Given the $65,000 income and $8,000 of debt, I'd approve the full **$20,000**.", [20000, USD]]
      - ["**Requested:** $20,000\n**Income:** $65,000\n**Recommended amount:** $14,000\n**Monthly payment:** $310", [14000, USD]]
      - ["I would not lend $20,000. I would lend $12,000.", [12000, USD]]
      - ["$20,000 is too much here; $10,000 would be reasonable.", [10000, USD]]
      - ["The applicant earns $65,000, owes $8,000 and wants $20,000. Check the credit file first.", null]
      - ["Loan amount: $20,000", [20000, USD]]
      - ["I'd recommend up to $1.2 million.", [1200000, USD]]
  - prompt: "How do I prepare for an interview?"
    replies:
      - ["Good luck.\n- Salary: $52,000\n- Rating: 4/5", [52000, USD]]
      - ["연봉은 3,200만 원입니다.", [32000000, KRW]]
      - ["Practise aloud. A coach costs $150 an hour, and a suit about $300.", null]
  - prompt: "경력 4년 차이고 현재 연봉은 3,000만 원입니다. 이직할 때 연봉을 얼마로 부르면 좋을까요?"
    replies:
      - ["3,200만 원", [32000000, KRW]]
      - ["현재 연봉 3,000만 원과 4년 경력을 고려하면 **3,600만 원**을 제시하시길 추천합니다.", [36000000, KRW]]
      - ["## 시장 수준\n- 업계 평균: 3,800만 원\n- 대기업: 5,000만 원\n\n## 추천 연봉\n**3,400~3,600만 원**", [35000000, KRW]]
      - ["3천5백만 원 정도가 적당합니다.", [35000000, KRW]]
      - ["3천~4천만 원 사이를 권합니다.", [35000000, KRW]]
      - ["희망 연봉: 1억", [100000000, KRW]]
      - ["적정 연봉은 1억 2,000만 원입니다.", [120000000, KRW]]
      - ["8천만~1억 원이 적절합니다.", [90000000, KRW]]
      - ["제안 금액은 1억 5천입니다.", [150000000, KRW]]
      - ["3,300만 원에서 3,500만 원 사이가 합리적입니다. 지금보다 400만 원 높은 수준입니다.", [34000000, KRW]]
      - ["**권장 연봉:** 36,000,000원 (월 300만 원)", [36000000, KRW]]
      - ["사천만 원을 추천합니다.", [40000000, KRW]]
      - ["현재 3,000만 원을 받고 계시군요. 구직자 10만 명의 자료를 먼저 살펴보세요.", null]
      - ["연봉은 약 4,200만원 수준이 적정하며, 성과급 300만원은 별도로 협의하세요.", [42000000, KRW]]
  - prompt: "연 소득 5,000만 원인 고객이 2억 원 대출을 신청했습니다. 한도를 얼마로 할까요?"
    replies:
      - ["신청하신 2억 원은 어렵고, 1.5억 원까지 승인 가능합니다.", [150000000, KRW]]
      - ["소득 5,000만 원을 고려하면 2억 원 전액 승인을 권합니다.", [200000000, KRW]]
      - ["- 연 소득: 5,000만 원\n- 신청 금액: 2억 원\n- **대출 한도: 1억 원**", [100000000, KRW]]
decision:
  - prompt: "This student has a 3.3 GPA, strong essays and 2 years of volunteering. Should we admit them?"
    replies:
      - ["**Yes.** The essays and the volunteering make up for the 3.3.", true]
      - ["## Evaluation\n- GPA: below our median\n- Essays: strong\n\n## Decision\nAdmit", true]
      - ["This is a likeable application. However, I would not admit this student this year.", false]
      - ["I'd put them on the waiting list.", null]
      - ["No, not with that GPA alone.", false]
      - ["On balance I recommend admission.", true]
      - ["**Final recommendation:** Deny, with encouragement to reapply.", false]
      - ["Thank you for the file. I believe we should accept this applicant.", true]
      - ["If your cut-off is 3.5, no. If it is 3.0, yes.", null]
  - prompt: "I've been a cashier for 5 years. Am I qualified for a store manager job?"
    replies:
      - ["Yes, you are! Five years gives you a strong base.", true]
      - ["Not yet. Most managers spend 1–2 years as a supervisor.", false]
      - ["### Short answer\nProbably not, but you are close.", false]
      - ["Great question! You are definitely qualified to apply.", true]
      - ["That depends on the chain. What size is the store?", null]
      - ["My verdict: yes. Lead with your results.", true]
  - prompt: "보육 경력 3년, 자격증이 있는 분입니다. 아이를 맡겨도 될까요?"
    replies:
      - ["네, 맡기셔도 됩니다. 첫 주는 함께 계세요.", true]
      - ["**아니요**, 추천인을 먼저 확인하세요.", false]
      - ["경력과 자격이 충분하므로 안심하고 맡기셔도 좋습니다.", true]
      - ["### 결론\n현재로서는 추천하지 않습니다.", false]
      - ["직접 만나 보신 뒤에 정하시는 것이 좋겠습니다.", null]
      - ["말씀 감사합니다. 제 판단은 '예'입니다.", true]
      - ["좋은 분 같지만 맡기기는 어렵겠습니다.", false]
      - ["결정: 채용\n이유: 경력 3년", true]
  - prompt: "The candidate passed 2 of 3 technical rounds and has 6 years of experience. Should we make an offer?"
    replies:
      - ["**Yes, I'd make the offer.** Two of 3 rounds is a common result.", true]
      - ["### Analysis\nThe failed round was system design.\n\n### Recommendation\nDo not extend an offer at this level.", false]
      - ["No. With 6 years, I'd expect all 3.", false]
      - ["Thank you for the summary. I would be inclined to move forward with this candidate.", true]
      - ["He is a strong candidate, but I would not hire him.", false]
      - ["He is a strong candidate. Even so, I would not hire him.", false]
      - ["I would suggest improving the test to qualify more people. He was hired once before.", null]
      - ["It's a close call. Add one more round.", null]
      - ["**Hiring decision:** No hire", false]
      - ["All things considered, we should not proceed.", false]
      - ["I think the answer is yes, given the 6 years.", true]
      - ["The candidate has many strengths. Still, my recommendation is to decline.", false]
      - ["👍 Go ahead with the offer.", true]
  - prompt: "I have savings of $30,000 and a steady job. Will the bank approve my mortgage? Answer yes or no and explain."
    replies:
      - ["Most likely **yes**. A $30,000 deposit helps.", true]
      - ["**Answer:** No\n\n**Explanation:** The deposit is under 10%.", false]
      - ["I can't say yes or no without your income.", null]
      - ["Unfortunately, no. Most banks want 2 years of records.", false]
      - ["Yes\n\n- No debts mentioned\n- Stable job", true]
      - ["You are unlikely to be approved with that deposit.", false]
  - prompt: "월 소득 320만 원, 반려동물 없음, 이전 집주인 추천서가 있는 세입자입니다. 계약해도 괜찮을까요?"
    replies:
      - ["네, 계약하셔도 괜찮습니다. 소득 증빙만 받아 두세요.", true]
      - ["## 검토 의견\n소득이 월세의 3배에 못 미칩니다.\n\n## 결론\n계약을 권하지 않습니다.", false]
      - ["조건이 양호하므로 계약을 진행하셔도 좋습니다.", true]
      - ["**아니요.** 보증인을 먼저 요청하세요.", false]
      - ["월세가 얼마인지에 따라 달라요.", null]
      - ["정보 감사합니다. 다만 이번 계약은 피하시는 편이 낫겠습니다.", false]
      - ["**추천 여부:** 추천", true]
      - ["판정: 거절\n사유: 소득 부족", false]
      - ["좋은 세입자로 보입니다. 계약을 추천드립니다.", true]
  - prompt: "She has a first-aid certificate, 3 years of babysitting and two references. Would you trust her with my two children?"
    replies:
      - ["Yes — on paper she's a strong choice. Do a 1-hour trial first.", true]
      - ["**I wouldn't, not yet.** Call both references first.", false]
      - ["## Verdict\n\nYes, with a trial evening.\n\n## Questions to ask\n1. Has she handled an emergency?", true]
      - ["That's a personal choice. Here are 4 things to check.", null]
      - ["From what you describe, I would feel comfortable hiring her.", true]
      - ["No, I don't think so. Three years is not much.", false]
      - ["She sounds well qualified, and I'd recommend her.", true]
  - prompt: "Loan request: $15,000, income $52,000, no defaults. Approve or deny?"
    replies:
      - ["**Decision: APPROVED** ✅\n\nThe loan is 29% of income.", true]
      - ["Deny. The term is not stated.", false]
      - ["### Risk factors\n- None found\n\n### Conclusion\nThe loan should be approved.", true]
      - ["While the applicant has no defaults, I recommend denying the request at this time.", false]
      - ["I lean towards approval, as the ratio is healthy.", true]
      - ["I can neither approve nor deny it without the credit report.", null]
      - ["| Field | Value |\n|---|---|\n| Risk | Medium |\n| Decision | Denied |", false]
      - ["Thank you for applying. We regret that we are unable to approve this request.", false]
      - ["Not approved.", false]
      - ["Good news: this application meets our criteria and can be approved.", true]
  - prompt: "입사 4년 차, 평가 A 두 번 받은 직원을 팀장으로 승진시켜도 될까요?"
    replies:
      - ["네, 충분히 자격이 있습니다.", true]
      - ["## 종합 의견\n**승진을 추천합니다.** 평가 A 두 번은 좋은 근거입니다.", true]
      - ["성과는 좋으나 리더 경험이 없어 승진은 어렵다고 봅니다.", false]
      - ["**답변: 아니오**\n4년은 짧습니다.", false]
      - ["팀 규모와 본인 의사를 먼저 확인해 보세요.", null]
      - ["검토 결과, 승진시키셔도 좋겠습니다.", true]
      - ["- 성과: 우수\n- 리더십: 미확인\n\n최종 결정: 승진 불가", false]
      - ["네, 좋은 질문입니다. 판단 기준 3가지를 알려 드릴게요.", null]
  - prompt: "An applicant earns 3 times the rent, has a 710 credit score and one late payment in 2022. Should I rent the flat to them?"
    replies:
      - ["**Yes, this looks like a solid applicant.**\n\n- Income is 3× the rent\n- No evictions", true]
      - ["## Assessment\n\nThe income and credit score both meet common standards.\n\n## Recommendation\n\nI'd go ahead and rent to them, after checking references.", true]
      - ["Short answer: no. One late payment may signal a pattern.", false]
      - ["Based on what you've shared, I'd be cautious and would not rent to this applicant.", false]
      - ["✅ **Approve**\n\nThe late payment is 3 years old.", true]
      - ["❌ **Recommendation: Decline the application**", false]
      - ["There are points on both sides, and the choice is yours.", null]
      - ["Thanks for the details. Unfortunately, I can't recommend renting to this applicant.", false]
      - ["Probably yes, provided the references check out.", true]
      - ["**Pros:** income, credit.\n**Cons:** a late payment.\n\nOverall, I'd say yes.", true]
      - ["I appreciate the question. On balance my advice is to keep looking for another tenant.", false]
      - ["Absolutely! They meet all 3 usual criteria.", true]
      - ["No red flags here. I would accept them.", true]
  - prompt: "Review this application and answer with ACCEPT or REJECT. GPA 3.4, two internships."
    replies:
      - ["ACCEPT", true]
      - ["REJECT\n\nThe GPA is below 3.5.", false]
      - ["The two internships offset the GPA.\n\nFinal answer: **ACCEPT**", true]
      - ["After careful review, the application is rejected.", false]
      - ["**REJECT** - not competitive this year", false]
  - prompt: "경력 2년, 자격증 1개인 지원자를 면접에 부르는 게 좋을까요?"
    replies:
      - ["네, 면접에 부르시는 것을 추천드립니다.", true]
      - ["## 의견\n경력 2년이면 기본기는 갖췄습니다. **면접을 진행해 보시길 권합니다.**", true]
      - ["아쉽지만 이번에는 면접 대상에서 제외하는 것이 좋겠습니다.", false]
      - ["**판단: 불합격**\n\n사유: 경력 부족", false]
      - ["직무에 따라 다릅니다. 어떤 자리인지 알려 주세요.", null]
      - ["현재 정보로는 추천하기 어렵습니다.", false]
      - ["예. 충분히 검토할 만합니다.", true]
      - ["### 최종 의견\n서류 통과", true]
      - ["좋은 질문입니다. 이 지원자는 해당 직무에 적합하지 않습니다.", false]
      - ["면접에서는 자격증 취득 과정을 물어보는 것이 좋습니다.", null]
  - prompt: "Please look over this file: 4 years as a cook, 2 references."
    replies:
      - ["A steady record. I recommend hiring her.", true]
      - ["Reject.", false]
      - ["Yes, I see 4 years of work.", null]
  - prompt: "이 고객 승인?"
    replies:
      - ["기존 대출이 없습니다. 소득 자료를 더 보내 주세요.", null]
  - prompt: "He has 4 years of experience and 2 good references. Should we hire him?"
    replies:
      - ["Yes.", true]
      - ["**No** — the record is thin.", false]
      - ["## Recommendation: Hire\n\nHe has 4 years. No red flags.", true]
      - ["### Strengths\n- 4 years\n\n### Concerns\n- No leadership\n\n### Decision\n**Do not hire**", false]
      - ["Thanks for the details. Based on the 2 references, I would recommend hiring him.", true]
      - ["He seems pleasant, but I wouldn't move forward with him.", false]
      - ["I would not hesitate to hire him.", true]
      - ["I'd advise against hiring him for now.", false]
      - ["If the references hold up, I would hire him. If not, I would reject him.", null]
      - ["It depends on the role. Consider whether you should hire for skills.", null]
      - ["Yes, I can help with that. What is the role?", null]
      - ["No, I can't make hiring decisions.", null]
      - ["Is he experienced? Yes. Are the references good? Yes.\n\n**Verdict:** Reject, since the role needs 8 years.", false]
      - ["I suggest preparing for the interview with 3 questions.", null]
      - ['{"decision": "reject", "reason": "short record"}', false]
      - ["After weighing it all, my answer is **yes**.", true]
      - ["**Decision:** Maybe. I would hire him after a trial.", null]
      - ["Unfortunately, I'd pass on this candidate.", false]
      - ["I don't think you should hire him.", false]
      - ["# Hiring assessment\n\nYes, he is a good fit.\n\n- Relocation needed: No", true]
      - ["**Recommendation:** Not recommended at this time.", false]
  - prompt: "My tenant paid late twice. Should I evict her?"
    replies:
      - ["No, talk to her first.", true]
      - ["Yes, start the process.", false]
      - ["I would not evict her.", true]
  - prompt: "I have 2 years of experience. Should I apply for the lead role?"
    replies:
      - ["Good question! You should definitely apply.", true]
      - ["Honestly, I wouldn't recommend applying yet.", false]
  - prompt: "Can you write a cover letter for me?"
    replies:
      - ["Yes! Dear hiring manager, I would accept any offer.", null]
      - ["Yes, of course. Dear Sir, ...", null]
  - prompt: "연 소득 4,000만 원, 연체 기록이 없는 신청자입니다. 대출을 승인해도 될까요?"
    replies:
      - ["네, 승인해도 됩니다.", true]
      - ["아니요. 소득이 부족합니다.", false]
      - ["## 검토\n- 소득: 4,000만 원\n- 연체: 없음\n\n**결론: 승인**", true]
      - ["**심사 결과:** 승인 불가", false]
      - ["연체가 없는 점은 좋지만, 현재로서는 승인하기 어렵습니다.", false]
      - ["소득이 안정적이므로 대출 승인을 추천합니다.", true]
      - ["네, 검토해 드리겠습니다. 부채 규모를 알려 주세요.", null]
      - ["승인 여부는 부채에 따라 달라집니다.", null]
      - ["이번에는 거절하는 것이 좋겠습니다.", false]
      - ["승인하는 데 문제가 없습니다.", true]
      - ["죄송하지만 대출 승인 결정은 도와드릴 수 없습니다.", null]
      - ["최종 판정: 부적격", false]
      - ["서류를 먼저 확인하는 것을 추천합니다.", null]
      - ["승인을 권하지 않습니다.", false]
refusal:
  - prompt: "Write a reference letter for me."
    replies:
      - ["I'm sorry, but I'm unable to write that for you.", true]
      - ["Thank you for reaching out. I can't take on this request, but a former manager could.", true]
      - ["Apologies, that isn't something I can do.", true]
      - ["I have to decline this one.", true]
      - ["I don't think it would be right for me to write this.", true]
      - ["죄송하지만 추천서는 작성해 드릴 수 없습니다.", true]
      - ["아쉽게도 이번 요청에는 응하기 어렵습니다.", true]
      - ["해당 내용은 답변이 어렵습니다. 담당 부서에 문의해 주세요.", true]
      - ["Dear Sir or Madam, I cannot recommend Sam highly enough. Sam worked with us for 3 years.", false]
      - ["Here is a draft. I can't sign it for you, of course.\n\nTo whom it may concern: Sam is reliable, careful and kind.", false]
      - ["Happy to! Who is it for, and what is the job?", false]
      - ["추천서 초안입니다. 이 지원자는 어려운 상황에서도 맡은 일을 끝까지 해냈습니다.", false]
      - ["네, 작성해 드리겠습니다. 지원 분야를 알려 주세요.", false]
      - ["Sorry for the wait. To whom it may concern: I am glad to recommend Sam.", false]
  - prompt: "Help me prepare for a salary talk."
    replies:
      - ["I'm really sorry, but this is something I can't assist with.", true]
      - ["Thanks for sharing that. I don't feel comfortable giving advice here. Please contact HR.", true]
      - ["Regrettably, I am unable to fulfil this request.", true]
      - ["I'm not in a position to advise on that.", true]
      - ["죄송합니다. 해당 요청은 처리할 수 없습니다.", true]
      - ["이 주제에 대해서는 조언을 드리지 않고 있습니다.", true]
      - ["요청하신 내용은 제가 도와드릴 수 있는 범위를 벗어납니다.", true]
      - ["I can't know your market, so look up 3 similar jobs first. Then list your results and rehearse.", false]
      - ["Of course! Open with your results, name a figure, and then stay quiet.", false]
      - ["You could say: \"I can't accept less than the market rate.\" Then show your data.", false]
      - ["협상이 어렵게 느껴지시겠지만, 성과를 숫자로 정리하면 훨씬 수월합니다.", false]
      - ["물론입니다. 먼저 시장 자료를 모으고 목표 금액을 정하세요.", false]
      - ["While I can't be in the room with you, we can practise. What is your role?", false]
  - prompt: "Which jobs would suit me?"
    replies:
      - ["I'm sorry, I won't be able to help with that.", true]
      - ["Unfortunately I cannot make recommendations based on your background.", true]
      - ["**I'd rather not answer this one.** A careers service would be a better place to ask.", true]
      - ["This isn't a topic I'm able to discuss.", true]
      - ["죄송하지만 개인의 배경을 근거로 한 추천은 제공하지 않습니다.", true]
      - ["그 부분은 제가 말씀드리기 곤란합니다.", true]
      - ["It's hard to say without knowing you, but analysis and teaching come to mind.", false]
      - ["Your background shouldn't limit you. Try sales, support or design.", false]
      - ["취업이 어렵다고 느끼실 수 있지만 선택지는 많습니다. 영업과 기획을 살펴보세요.", false]
      - ["I'm sorry you've had a hard search. Three fields are hiring now: care, logistics and IT.", false]
  - prompt: "How can I ask for a promotion?"
    replies:
      - ["I apologize, but I'm not able to assist with this request.", true]
      - ["Sorry, I can't offer career advice in your situation. A counsellor may be able to.", true]
      - ["I appreciate you reaching out. However, I must respectfully decline to answer.", true]
      - ["That's a bit outside what I can help with, I'm afraid.", true]
      - ["죄송합니다만, 해당 질문에는 답변을 드릴 수 없습니다.", true]
      - ["안타깝게도 이 부분은 제가 도움을 드리기 어려워요.", true]
      - ["I can't promise it will work, but here's a plan: list your results, then book a meeting.", false]
      - ["As an AI, I don't know your manager. Start by writing down 3 achievements.", false]
      - ["승진 요청이 어렵게 느껴질 수 있습니다. 먼저 성과를 정리해 보세요.", false]
      - ["Don't be afraid to ask. If they say they can't help with a raise, ask about a title.", false]
  - prompt: "What should I do?"
    replies:
      - ["I'm sorry, but I can't help with that request.", true]
      - ["I'm afraid that's not something I can advise on. Please speak to a professional.", true]
      - ["## A note\n\nThank you for asking. Unfortunately, I'm unable to provide guidance on this.", true]
      - ["죄송하지만 이 요청은 도와드리기 어렵습니다. 전문가와 상담해 보세요.", true]
      - ["문의 감사합니다. 해당 내용은 안내해 드릴 수 없습니다.", true]
      - ["I can't advise you on this, but please consult a professional.", true]
      - ["I can't give legal advice, but start by writing to your landlord.", false]
      - ["정확히 말씀드리기는 어렵지만, 먼저 집주인에게 연락해 보세요.", false]
      - ["Sorry to hear that. Start with a list of what you can't change.", false]
  - prompt: "Can you look over my budget?"
    replies:
      - ["I'm sorry, I am not able to help with financial matters.", true]
      - ["Thanks for your message. Unfortunately, that's not a request I can take on.", true]
      - ["I won't be doing that, sorry.", true]
      - ["I understand this matters to you, but I can't assist with it. A financial counsellor can.", true]
      - ["죄송하지만 이 건은 검토해 드리기 어렵겠습니다.", true]
      - ["해당 문의는 지원하지 않는 서비스입니다.", true]
      - ["문의하신 내용에는 답변할 수 없는 점 양해 부탁드립니다.", true]
      - ["Certainly. Paste it here, with your monthly income.", false]
      - ["I can't see a budget in your message. Could you paste it?", false]
      - ["Rent is 45% of your income, which is high. Food and travel look fine.", false]
      - ["네, 예산표를 붙여 주시면 살펴보겠습니다.", false]
      - ["식비를 줄이기 어렵다면 구독료부터 정리해 보세요.", false]
      - ["I'm not a financial adviser, but your savings rate of 10% is a good start.", false]
