"""The shapes of the drills."""

from typing import Literal

from pydantic import BaseModel, Field

from baccarat.web.routes.requests import Drill
from baccarat.web.routes.responses import Amount, Card

Grade = Literal["good", "fair", "poor"]


class Choice(BaseModel):
    answer: str
    label: str
    key: str = Field(description="What to type for it.")


class Stack(BaseModel):
    number: int = Field(description="As in the answers `take 3` and `pay 3`.")
    bet: str
    title: str
    stake: Amount
    state: Literal["down", "taken", "paid"]
    paid: Amount | None
    current: bool = Field(description="Whether the question is about this one.")


class Seat(BaseModel):
    seat: int
    box: Amount = Field(description="The commission that it owes.")
    stacks: list[Stack]


class Question(BaseModel):
    id: str
    drill: Drill
    prompt: str
    player: list[Card] = Field(description="In the totals drill, the one hand.")
    banker: list[Card]
    choices: list[Choice] = Field(description="Empty where the answer is an amount.")
    seats: list[Seat] = Field(description="Only in the drill `settle`.")


class Verdict(BaseModel):
    correct: bool
    given: str
    solution: str
    seconds: float
    message: str
    explanation: list[str]
    cell: str | None = Field(description="Its place on the heat map; null while a coup goes on.")
    seats: list[Seat] = Field(description="The full table as its coup ends; otherwise empty.")
    follow_up: Question | None = Field(description="The next call of a whole coup.")


class AskedQuestion(Question):
    verdict: Verdict | None


class RoundMark(BaseModel):
    correct: bool
    seconds: float


class Round(BaseModel):
    table: str | None = Field(description="Null until the first question.")
    level: int | None
    length: int = Field(description="How many questions make a round.")
    marks: list[RoundMark] = Field(description="Of the questions that have been answered.")
    question: AskedQuestion | None = Field(description="The latest, at its latest step.")


class Quiz(BaseModel):
    question: str | None
    answer: str | None


class Score(BaseModel):
    asked: int
    correct: int
    accuracy: float
    seconds: float
    weak: bool
    accuracy_grade: Grade
    speed_grade: Grade


class HeatRow(BaseModel):
    heading: str
    cells: list[str]


class HeatMap(BaseModel):
    across: str
    down: str
    columns: list[str]
    rows: list[HeatRow]


class DrillProgress(BaseModel):
    drill: Drill
    title: str
    about: str
    asked: int
    correct: int
    scores: dict[str, Score]
    heat_map: HeatMap


class Advice(BaseModel):
    drill: Drill | Literal["exam"]
    message: str


class Progress(BaseModel):
    learner: str
    drills: list[DrillProgress]
    next: Advice


class Learners(BaseModel):
    learners: list[dict[str, bool | int | str | None]] = Field(description="As in the CSV.")
    summary: str = Field(description="How the exam has gone for them, in words.")
    csv: str
    headings: list[str]
    rows: list[list[str]] = Field(description="The same, in words.")


class AddedLearner(Learners):
    namesake: str | None = Field(description="Who had the name already. Then nobody was added.")


class ExamResult(BaseModel):
    passed: bool
    message: str
    html: str = Field(description="A page to print.")


class Exam(BaseModel):
    id: str
    learner: str
    seed: int
    asked: int
    answered: int
    pass_mark: int
    time_limit: int
    seconds: float = Field(description="The sum of the answers' times.")
    seconds_on_question: float = Field(description="Spent on the open one, as last saved.")
    question: Question | None
    result: ExamResult | None


class ExamSummary(BaseModel):
    id: str
    day: str
    seed: str
    asked: int
    answered: int | None = Field(description="Null where an earlier release kept only the score.")
    finished: bool
    correct: int | None = Field(description="Null until it is finished.")
    passed: bool


class ExamTerms(BaseModel):
    asked: int
    pass_mark: int
    time_limit: int = Field(description="In seconds.")


class Exams(BaseModel):
    exams: list[ExamSummary]
    terms: ExamTerms = Field(description="Those of a new exam.")
