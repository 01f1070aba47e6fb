"""Luck, and names that are never given twice."""

import random

OTHER_SCRIPTS = ["巡逻", "охота", "größe", "ψ", "敵", "𠮷"]

# The compiler takes short cuts where a feature is absent, so some definitions go without.
FEATURES = ["layers", "trees", "parts", "triggers", "queries", "live timers", "long expressions",
            "every", "pause_while", "history", "update", "after", "finish", "cooldown", "timeout",
            "for", "reactive", "period", "switch", "conditional actions", "variables"]

# Some behaviour shows only when many things meet, so some definitions lean toward that.
THEMES = [None] * 7 + ["history"] * 2 + ["observers"] * 2 + ["rescoring", "reacting", "steps"]

# From this seed on, definitions go without most of what keeps an agent awake.
DROWSY = 1000000
# From this one on, they are small trees.
SMALL = 2000000


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.names = 0
        self.has_data = seed % 5 == 2  # records, arrays, events and all that goes with them
        sparseness = self.among(0, 0, 0, 0.25, 0.5, 0.8)
        self.theme = self.choice(THEMES)
        self.absent = [feature for feature in FEATURES if self.odds(sparseness)]
        if self.theme:
            self.absent = ["long expressions"] * self.odds(0.7)
        self.is_drowsy, self.has_crowd = seed >= DROWSY, seed >= DROWSY or seed % 3 == 0
        self.absent += ["update", "queries", "tasks", "long expressions"] * self.is_drowsy

    def leans(self, theme):
        return self.theme == theme and self.odds(0.75)

    def with_data(self, probability):
        return self.has_data and self.odds(probability)

    def has(self, feature):
        return feature not in self.absent

    def odds(self, probability):
        return self.random() < probability

    def among(self, *options):
        return self.choice(options)

    def weighted(self, *pairs):
        """Each pair is a weight and an option."""
        return self.choices([option for _, option in pairs], [weight for weight, _ in pairs])[0]

    def some(self, options, most):
        return self.sample(list(options), self.randint(0, min(most, len(options))))

    def name(self, stem):
        self.names += 1
        return f"{self.choice(OTHER_SCRIPTS) if self.odds(0.06) else stem}{self.names}"
