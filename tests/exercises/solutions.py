"""The bodies of right functions, as a beginner would write them, and a way to put one in a stub."""

from textwrap import dedent, indent

from nntui.exercises.catalogue import BY_NAME, stub

SOLUTIONS = {
    "distance": "return sum((p - q) ** 2 for p, q in zip(a, b)) ** 0.5",
    "nearest": "return min(range(len(X_train)), key=lambda i: distance(X_train[i], x))",
    "error_rate": "return sum(p != t for p, t in zip(predicted, y_test)) / len(y_test)",
    "k_nearest": """
        left, chosen = [distance(row, x) for row in X_train], []
        for _ in range(k):
            chosen.append(left.index(min(left)))
            left[chosen[-1]] = np.inf
        return chosen""",
    "d_and_s": """
        d = s = np.inf
        for j in range(len(X)):
            if y[j] != y[i]:
                d = min(d, distance(X[i], X[j]))
            elif j != i:
                s = min(s, distance(X[i], X[j]))
        return d, s""",
    "ratio": """
        if d == 0 or s == np.inf:
            return 0
        return np.inf if s == 0 else d / s""",
    "p_value": "return sum(each <= scores[-1] for each in scores) / len(scores)",
    "p_values": """
        table = []
        for x in X_test:
            table.append([])
            for label in np.unique(y_train):
                X, y = np.vstack([X_train, x]), np.append(y_train, label)
                table[-1].append(p_value([ratio(*d_and_s(X, y, i)) for i in range(len(X))]))
        return table""",
    "average_false_p_value": "return P[y_test[:, None] != labels].mean()",
    "efficient_p_values": """
        kept, table = [d_and_s(X_train, y_train, i) for i in range(len(X_train))], []
        for x in X_test:
            across = [distance(x, row) for row in X_train]
            table.append([])
            for label in np.unique(y_train):
                scores, own_d, own_s = [], np.inf, np.inf
                for (d, s), far, y in zip(kept, across, y_train):
                    if y == label:
                        s, own_s = min(s, far), min(own_s, far)
                    else:
                        d, own_d = min(d, far), min(own_d, far)
                    scores.append(ratio(d, s))
                table[-1].append(p_value([*scores, ratio(own_d, own_s)]))
        return table""",
}


def write(folder, name, body=None):
    exercise = BY_NAME[name]
    body = indent(dedent(body or SOLUTIONS[name]).strip(), "    ")
    text = stub(exercise).replace(
        "    raise NotImplementedError  # replace this line with your code", body
    )
    (folder / exercise.file).write_text(text, encoding="utf-8")
