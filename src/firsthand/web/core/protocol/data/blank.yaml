languages: [en]
title: {ko: 새 연구, en: New study}
