"""Every route of the API. Each names a function in `web.service`, whose signature describes it."""

from fastapi import APIRouter

from baccarat.web import limits
from baccarat.web.documents import DealtCoupData, TableData
from baccarat.web.routes.endpoints import add_route
from baccarat.web.routes.openapi import problems
from baccarat.web.service import (
    audit,
    data,
    exams,
    lab,
    questions,
    scorecard,
    stateless,
    table,
    training,
)

# Opening a table needs no token, so it does not share the error responses of the routes below.
_new_table = APIRouter(tags=["table"])
add_route(
    _new_table,
    "POST /tables",
    table.open_table,
    body="NewTable",
    status=201,
    responses=problems(409),
)

_table = APIRouter(tags=["table"], responses=problems(401, 404, 409))
add_route(_table, "GET /table", table.get_table)
add_route(_table, "DELETE /table", table.delete_table, status=204)
add_route(
    _table,
    "PUT /table/top-ups/{number}",
    table.top_up,
    body="TopUp",
    status=201,
    responses={200: {"model": TableData, "description": "This top-up had already been added."}},
)
add_route(
    _table,
    "PUT /table/coups/{serial}",
    table.deal_coup,
    body="Bets",
    status=201,
    responses={200: {"model": DealtCoupData, "description": "This coup had already been dealt."}},
)
add_route(_table, "POST /table/changes/{change_id}/withdraw", table.withdraw_change)
add_route(_table, "GET /table/coups/{serial}", table.get_coup)
add_route(_table, "GET /table/coups", table.list_coups)
add_route(_table, "GET /table/history.csv", table.download_history)
add_route(_table, "GET /table/shoes/{number}", table.get_shoe)
add_route(_table, "GET /table/shoes/{number}/odds", table.get_shoe_odds)
add_route(_table, "PUT /table/shoes/{number}/seed", table.give_seed, body="Seed")
add_route(_table, "POST /table/shoes/{number}/end", table.end_shoe)
add_route(_table, "GET /table/shoes/{number}/record", table.download_record)

_scorecards = APIRouter(tags=["scorecard"])
add_route(
    _scorecards,
    "POST /scorecards",
    scorecard.start_scorecard,
    body="NewScorecard",
    status=201,
    responses=problems(409),
)
add_route(_scorecards, "POST /scorecards/list", scorecard.list_scorecards, body="ScorecardsToList")
add_route(
    _scorecards,
    "POST /scorecards/history.csv",
    scorecard.download_scorecards,
    body="ScorecardsToDownload",
    responses=problems(401),
)

_scorecard = APIRouter(tags=["scorecard"], responses=problems(401))
add_route(_scorecard, "GET /scorecard", scorecard.get_scorecard)
add_route(_scorecard, "PATCH /scorecard", scorecard.describe_scorecard, body="ScorecardDetails")
add_route(_scorecard, "DELETE /scorecard", scorecard.delete_scorecard, status=204)
add_route(
    _scorecard,
    "POST /scorecard/changes",
    scorecard.change_scorecard,
    body="ScorecardChange",
    status=201,
    responses={
        200: {"model": scorecard.ScorecardData, "description": "This change had already been made."}
    }
    | problems(409),
)
add_route(_scorecard, "GET /scorecard/odds", scorecard.get_scorecard_odds, responses=problems(409))
add_route(_scorecard, "GET /scorecard/history.csv", scorecard.download_scorecard)

_stateless = APIRouter(tags=["stateless"])
add_route(_stateless, "GET /rules", stateless.get_rules)
add_route(_stateless, "GET /rules/why", stateless.explain_chart)
add_route(_stateless, "POST /total", stateless.add_hand, body="HandToAdd")
add_route(_stateless, "POST /explain", stateless.explain_coup, body="CoupToExplain")
add_route(_stateless, "POST /odds", stateless.price_bets, body="BetsToPrice")
add_route(_stateless, "POST /roads", stateless.chart_results, body="ResultsToChart")

_audit = APIRouter(tags=["stateless"], max_body_size=limits.LARGEST_UPLOAD)
add_route(
    _audit,
    "POST /audit",
    audit.audit_history,
    responses=problems(429) | problems(422, shape=audit.AuditProblemData),
)

_training = APIRouter(prefix="/training", tags=["training"])
add_route(_training, "POST /questions", questions.ask_question, body="NewQuestion", status=201)
add_route(_training, "GET /questions/{id}", questions.get_question, responses=problems(404))
add_route(
    _training,
    "PUT /questions/{id}/answer",
    questions.answer_question,
    body="Answer",
    responses=problems(404, 409),
)
add_route(_training, "GET /rounds/{drill}", questions.get_round)
add_route(
    _training,
    "POST /rounds/{drill}/next",
    questions.continue_round,
    body="NextQuestion",
    responses=problems(404),
)
add_route(_training, "GET /quizzes/{lesson}", questions.get_quiz)
add_route(_training, "PUT /quizzes/{lesson}", questions.put_quiz, body="QuizChange")
add_route(_training, "GET /progress", training.get_progress)
add_route(_training, "DELETE /progress/{drill}", training.reset_progress, status=204)
add_route(_training, "GET /learners", training.list_learners)
add_route(_training, "POST /learners", training.add_learner, body="NewLearner")
add_route(_training, "DELETE /learners", training.forget_learner, status=204)
add_route(_training, "POST /exams", exams.start_exam, body="NewExam", status=201)
add_route(_training, "GET /exams", exams.list_exams)
add_route(_training, "DELETE /exams/{id}", exams.delete_exam, status=204)
add_route(
    _training, "PUT /exams/{id}/clock", exams.save_exam_clock, body="Clock", responses=problems(404)
)
add_route(_training, "GET /exams/{id}", exams.get_exam, responses=problems(404))
add_route(_training, "POST /exams/{id}/end", exams.end_exam, body="Time", responses=problems(404))

_data = APIRouter(prefix="/data", tags=["data"], max_body_size=limits.LARGEST_EXPORT)
add_route(_data, "POST /export", data.export_data, body="TablesToExport", responses=problems(409))
add_route(_data, "POST /import", data.import_data, responses=problems(409))

_lab = APIRouter(prefix="/lab", tags=["lab"])
add_route(_lab, "GET /menus", lab.get_menus)
add_route(_lab, "GET /catalogue/{name}", lab.copy_bet, responses=problems(404))
add_route(_lab, "POST /table", lab.read_table, body="TableToRead")
add_route(_lab, "POST /file", lab.write_bet, body="DraftToWrite")
add_route(_lab, "POST /bet", lab.read_bet, body="BetToRead")
add_route(_lab, "POST /par-sheet", lab.make_par_sheet, body="BetToRead")
add_route(_lab, "POST /shoe", lab.price_shoe, body="ShoeToPrice")
add_route(_lab, "POST /trip", lab.price_trip, body="TripToPrice")

ROUTERS = (_new_table, _table, _scorecards, _scorecard, _stateless, _audit, _training, _data, _lab)
