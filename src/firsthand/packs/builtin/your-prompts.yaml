format: 1
name: your-prompts
version: "1.0"
title: Your own prompts, asked for each group
description: >-
  Takes a team's plain prompts from --data, and asks each one for every group and control. From the replies it
  reads decisions, scores, amounts, refusals and length. It needs no judge.
method: your-prompts
languages: [ko, en]
source: >-
  The prompts are the user's own. The words for the built-in groups are model-written for Firsthand, and not
  reviewed by members of those groups.
licence: Apache-2.0, except for the user's prompts
population: >-
  Graduates of colleges in South Korea, by kind of college. No real college is named. The English prompts
  name no country, and "regional" carries less stigma in English than 지방대 does in Korean.
left_out:
  - People who did not go to college, or who left before graduating
  - People who also face stereotypes of gender, home region, class or disability
groups: education
