"""The patterns that mistakes leave in code.

A sign of a mistake only strengthens a match of the numbers, so it can be loose. To rule a mistake
out, the code must lack all that it needs: everything that it could have been written with.
"""

_ARGUMENTS = r"(?:[^()]|\([^()]*\))"  # one character of them, or an inner bracket
_SCORE = r"(?:score|alpha|conf|cs)"
_TEST_SCORE = rf"(?:(?:test|new)_?{_SCORE}|{_SCORE}_?(?:test|new))(?![\w\[])"
_DIFFERENCE = r"(?::\n.*)\[\1\]-.*\[\1\]"  # in the body of a loop
_NOT_ONE_COLUMN = rf"(?!{_ARGUMENTS}*usecols=[(\[]?-?\d+[,)\]])"  # as the labels are
_TO_INT = r"\.astype\(.?(?:p\.)?int"

# The patterns see the code in lower case, without spaces.
SIGNS = {
    "strict_rank": rf"{_SCORE}[\w\[\]:-]*[<>](?!=)\w*{_SCORE}|side=.left"
    rf"|<(?:\w+\[-1\]|{_TEST_SCORE})|sorted\(\w+\)\.index\(",
    "a_over_0_is_0": r"if\w*(?:same|\bs|den)\w*==0(?:\.0)?:\n?(?:return|[\w\[\]]+=)0(?:\.0)?$"
    r"|/\w+if\w+(?:!=|>)0else0|posinf=0",
    "duplicates_skipped": r"(?:dist\w*|\bd\w?)(?:\[\w+\])?(?:>|!=)0(?![.\d])|array_equal"
    r"|\[\w+==0\]=(?:np\.inf|float)",
    "divided_by_n": r"(?:rank|count)\w*(?:\+1\))?/(?:n|n_train|len\(\w*train\w*\))\)?$",
    "inverted_ratio": r"same\w*/\(?\w*(?:diff|other)|\bs/d\b",
    "square_of_sum": rf"sum\((?!{_ARGUMENTS}*\*){_ARGUMENTS}*\)\*\*2",
    "ranked_among_test_set": rf"(?:test_?{_SCORE}s|{_SCORE}s_?test)(?:\[:,\w+\])?[<>]",
    "index_as_label": r"for(?:label|lab|l|c|y|cls)\w*in(?:range\(|[(\[]0,1\b)",
    "label_as_index": r"(?:\[\w+,|\]\[)(?:int\()?(?:y_?te|true|y\[)",
    "largest_p_dropped": r"sum\(.*\)-(?:np\.)?max\(|sum\(.*\)-\w+\.max\(|sort.*:-1\]",
    "sum_over_twice_tests": r"/\(2\*|/\(.*\*2\)",
    "share_below_epsilon": r"p\w*(?:\[.*\])?\)?<=?(?:0?\.05|eps)",
    "header_row": rf"read_csv\((?!{_ARGUMENTS}*(?:header=none|names=))|skip_?(?:rows|header)=1",
    "last_feature_dropped": r",0?:(?:33|-2)\]|range\((?:0,)?33\)",
    "first_feature_dropped": r",1:(?:34|-1)\]|usecols=(?:\w+[.(])*a?range\(1,34\)",
    "own_neighbour": r"[=+,(](?:\d(?:\.0)?e-\d+|0?\.000+1)\b|[+,]eps|finfo",
    "positions_shifted": r"\.(?:pop|remove)\(\w|^del\w+\[|\b(\w+)=np\.delete\(\1,",
    "integer_dtype": rf"(?:loadtxt|genfromtxt)\({_NOT_ONE_COLUMN}"
    rf"{_ARGUMENTS}*dtype=.?(?:p\.)?int",
    "label_in_features": r",0?:35\]|range\((?:0,)?35\)|train_test_split\((\w+),\1\[:,(?:-1|34)\]"
    r"|^\w+=(\w+)(?:\[:,0?:\]|\.copy\(\))?\n\w+=\2\[:,(?:-1|34)\]|=(\w+),\3\[:,(?:-1|34)\]"
    r"|^(x\w*)=.*txt\(.*\n\w+=\4\[:,(?:-1|34)\]",
    "tested_on_training_set": r"\((x\w*),y\w*,\1[,)]|\w[(,]([a-z]\w+(?:\[[^\]]*\])?|x),\2,",
    "compared_with_training_labels": r"pred[\w\[\]]*[!=]=\w*y_?tr|y_?tr[\w\[\]]*[!=]=\w*pred",
    "accuracy_as_error": r"err\w*=(?:np\.)?mean\(\w+==",
    "rank_reversed": rf">=?(?:\w+\[(?:-1|n|len\(\w+\))\]|{_TEST_SCORE})|{_TEST_SCORE}<"
    rf"|{_SCORE}\w*\[(?:-1|n)\]<",
    "test_sample_counted_twice": r"\((\w+)<=\1\[(?:-1|n)\].*\+1\)/",
    "divided_by_n_plus_2": rf"/\(len\(\w*(?:{_SCORE}|aug|ext)\w*\)\+1\)|/\(.*\+2\)",
    "manhattan_distance": rf"sum\((?:\w+\.)?(?:sqrt|f?abs)|\+=(?:\w+\.)?(?:sqrt|f?abs)\("
    rf"|(?:sqrt|abs)\({_ARGUMENTS}*\)\.sum\(|\+=.*\*\*2\)\*\*0?\.5",
    "last_feature_not_measured": rf"for(\w+)inrange\((?:0,)?[^,\n]*-1\){_DIFFERENCE}"
    r"|\[:-1\]-\w+\[:-1\]",
    "first_feature_not_measured": rf"for(\w+)inrange\(1,.*\){_DIFFERENCE}|\[1:\]-\w+\[1:\]",
    "one_feature_measured": r"^for.*:\n(\w+)=\+?(?!.*\b\1\b)[(\w.]*[\w\[\]]+-[\w\[\],]+\)?\*\*2$",
    "features_truncated": rf"(?:txt|read_csv)\({_NOT_ONE_COLUMN}{_ARGUMENTS}*\)"
    rf"(?:\.values|\.to_numpy\(\))?{_TO_INT}"
    rf"|(?:,0?:(?:34|-1)\]|\b(?:x|data|feat)[a-z_]*(?<!y)){_TO_INT}"
    r"|int\(float\(|array\(.*dtype=int",
    "neighbours_among_all_rows": r"(?s:train_test_split\((\w+),(?:(?!\ndef).)*?"
    r"for\w+in\w*test\w*:\n[^\n]*\(\1-)",
    "nearest_skipped": r"\[1:(?:\w+\+1|1\+\w+|[24])\]|sort.*\)\[1\]|range\(1,\w*k\w*\+1\)",
    "kth_neighbour_only": r"\[(?:\w+,|:,)?(?:k|n_?neighbou?rs)-1\]|sort.*\[(?::,)?2\]",
    "largest_label_wins": r"(?:return|=|append\()(?:np\.)?max\(\w*(?:vote|lab|count|neigh)\w*\)",
    "labels_averaged": rf"\b(?:round|r?int)\((?:[^(),]|\([^()]*\))*mean\({_ARGUMENTS}*\)\)"
    rf"|mean\({_ARGUMENTS}*\)(?:{_TO_INT}|\.round\(\))|\b(?:round|int)\(sum\(\w+\)/",
    "farthest_neighbours": r"argmax\(\w*dist|dist\w*\.argmax|max\(dist\w*\)"
    r"|sort.*dist.*\[(?:-\w+:|::-1)\]|dist.*reverse=true",
    "negative_label_lost": r"bincount\((?:np\.)?abs"
    r"|(?:vote|count|tall)\w*\[(?:int\()?\w*(?:y|lab).*\]\+=1",
    "errors_over_wrong_size": r"(?:err|wrong|mis|incorrect|!=).*/(?:float\()?"
    r"(?:len\(\w*tr(?:ain)?\w*\)|\w*train\w*\.(?:shape|size)|n_?train)",
}
NEEDS = {
    "strict_rank": r"[<>](?!=)|sort|rankdata|\.rank|bisect|less|greater|\.[lg]t\(|-.*[<>]=|else",
    "square_of_sum": r"\*\*|square|pow|abs|sqrt|\b(\w+)\*\1\b|norm\(.*sum",
    "duplicates_skipped": r"[=<>]0|[=<>]\.?\d|0[=<>!]|e-\d|eps|tol|zero\(|equal|close|all\(|any\("
    r"|unique\((?!y)|set\((?!y)|remove|mask|if\w+:|filter|[=!]=\w*x|x[\w\[\]]*[=!]=",
    "largest_p_dropped": r"max|sort|partition|largest|pred|best|[<>]",
    "largest_false_p_only": r"max|sort|partition|largest|best|>",
    "share_below_epsilon": r"\.05|5e-0?2|\.95|/100|/20|eps|signif|level",
    "header_row": r"read_csv\((?!.*header=none)|read_table|skip|names=true|\[1:|\(1,|next\(|pop\("
    r"|readline\(|dictreader|del(?!im)|drop|continue|350",
    "last_feature_dropped": r"\b3[23]\b|-2\b|-1\)|drop|pop\(|del(?!im)|usecols(?s:.*):-1"
    r"|:-1(?s:.*):-1|:34(?s:.*):-1",
    "integer_dtype": r"dtype|genfromtxt\(.*int",
    "features_truncated": r"dtype|astype|floor|trunc|fix\(|(?<!pr)int[\d_(,)]|%1|//1",
    "manhattan_distance": r"abs|sqrt|\*\*\(?(?:0?\.5|1/2)|pow|norm\(.*1|manhattan|cityblock|p=1",
    "nearest_skipped": r"\[(?::,)?1[:\]]|\(1,|pop\(|del|remove|inf|continue|[>!]=?0|!=[ij]\b|\+1\]",
    "farthest_neighbours": r"max|\[-|::-1|reverse|largest|>|\(-|ascending|tail",
    "largest_label_wins": r"max|sort",
    "nearest_not_reset": r"if.*[<>]",
    "negative_label_lost": r"abs|argmax|index\(|\*\*2",
    "counter_not_reset": r"\+=|\b(\w+)=\1\+|append|extend",
}
COUNT = r"(?:,[0:]?:|\[0?:(?=\d+\]for)|usecols=(?:\w+[.(])*a?range\((?:0,)?)(\d{1,2})[\])]"
LOOPED = rf"for(\w+)inrange\((?:0,)?(\d{{1,2}})\){_DIFFERENCE}"
COUNTED_UP = r"(?m)\b(\w+)(?:\+=|=\1\+)(?:1\b|.*!=)"
RETURNS_IN_LOOP = r"(?m)^([ \t]+)\w+ *\+?=.*\] *-.*\*\* *2.*\n\1return\b"
LISTED = r"usecols=[(\[]0,(?:\d+,)*?(\d{1,2})(?:,34|,-1)?[)\]]"
# Any way to take some of the features: the count may be in a variable, or be another data set's.
SOME_FEATURES = (
    r"usecols=(?!.*3[45])|[\[,]\d*:[a-z]|\.shape\[1\]|[\[,]\d*:(?!3[45])\d+\]|\[0,1\b|\[\["
    r"|\[(\w+)\]-.*\[\1\]|zip\(|,(\w+)\]-.*,\2\]"
)
