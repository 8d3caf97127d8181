"""The directives and inline markup of reStructuredText. MyST and translated manuals have them too."""

from .inline import STRAY_BACKTICK, As, Rule

CODE_DIRECTIVES = frozenset(
    "code code-block code-cell sourcecode parsed-literal literalinclude highlight math raw include "
    "doctest testcode testoutput testsetup testcleanup ipython ipython3 jupyter-execute plot program-output "
    "command-output prompt console graphviz graph digraph uml plantuml mermaid tikz aafig ditaa blockdiag "
    "seqdiag actdiag nwdiag productionlist toctree autosummary index meta role unicode bibliography "
    "eval-rst".split()
)
# Their content is prose, but their argument is a path, a condition or a signature.
UNTITLED_DIRECTIVES = frozenset(
    "figure figure-md image only ifconfig container class rst-class function method attribute data "
    "exception module option describe envvar".split()
)
# In backticks, any other name is taken for a language, as in Quarto's ```{r}.
PROSE_DIRECTIVES = frozenset(
    "admonition attention caution danger error hint important note seealso tip warning todo topic sidebar "
    "margin epigraph highlights pull-quote rubric centered compound container div only glossary hlist "
    "versionadded versionchanged versionremoved deprecated figure figure-md table list-table csv-table "
    "dropdown toggle card grid grid-item grid-item-card tab tabs tab-set tab-item tabbed panels exercise "
    "solution prf theorem lemma corollary proposition definition example proof remark".split()
)

_CODE_ROLES = "code|literal|math|samp|file|command|program|kbd|regexp|envvar|option|eq|raw-[a-z]+"
_REFERENCE_ROLES = "ref|doc|numref|download|any|func|meth|class|mod|attr|data|const|exc|obj|keyword|token"
_ROLE = r"[A-Za-z][\w.+-]{0,40}(?::[\w.+-]{1,40}){0,2}"


def role_rules(before: str, after: str) -> list[Rule]:
    """Roles, given the marks around their names."""

    def role(names: str, content: str) -> str:
        return f"{before}(?:{names}){after}`{content}`"

    return [
        (role("footcite(?::[a-z]+)?", "[^`]+"), As.NOTHING),
        (role("cite(?::[a-z]+)?", "[^`]+"), As.CITATION),
        (role(_CODE_ROLES, "[^`]+"), As.PLACEHOLDER),
        (role("abbr", r"([^`(]*[^`(\s])\s*+\([^`]+\)"), As.TEXT),
        (role("ruby", r"([^`|<]+)[|<][^`]+"), As.TEXT),
        (role(_ROLE, r"([^`<]*[^`<\s])\s*+<[^`<>]+>"), As.TEXT),
        (role(rf"(?:[a-z]+:)?(?:{_REFERENCE_ROLES})", "[^`]+"), As.PLACEHOLDER),
        (role(_ROLE, r"[\x00-_a-\x7f]+"), As.PLACEHOLDER),
        (role(_ROLE, "([^`]+)"), As.TEXT),
    ]


# Unlike docutils, these ask for no space around markup: writers of Japanese mean it without one too.
INLINE_RULES: list[Rule] = [
    (r"\\\s", As.NOTHING),
    (r"\\([!-/:-@\[-`{-~])", As.TEXT),
    (r"``(?>(?:[^`]++|`(?!`))+)``+", As.PLACEHOLDER),
    STRAY_BACKTICK,
    *role_rules(":", ":"),
    (r"`([^`<]*[^`<\s])\s*+<[^`<>]+>`__?", As.TEXT),
    (r"`([^`<]+)`__?", As.TEXT),
    (r"_`([^`]+)`", As.TEXT),
    (rf"`(?![^`]*。[^`])[^`]+`(?:__?|:{_ROLE}:)?", As.PLACEHOLDER),
    (r"\*\*([^*\s][^*]*)\*\*", As.PROSE),
    (r"\*([^*\s][^*]*)(?<!\s)\*", As.PROSE),
    (r"\[(?:\d+|\*|#[^\s\[\]]*)\]_", As.NOTHING),
    (r"\[[^\s\[\]]+\]_", As.CITATION),
    (
        r"\|[A-Za-z][\w .+-]*\|_{0,2}|(?<![^\s(（、。])\|[^|\s《（]{1,40}\|_{0,2}(?![^\s\\)）、。])",
        As.PLACEHOLDER,
    ),
    (r"(?<=[^\s_])__?(?![^\s\\)）、。,.])", As.NOTHING),
]
