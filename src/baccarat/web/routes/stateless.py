"""Calls that need no table: the rules, explanations, prices and roads."""

from fastapi import APIRouter

from baccarat.presentation.data import Json
from baccarat.web.routes import requests, responses
from baccarat.web.routes.common import AppStateDep
from baccarat.web.service import stateless

router = APIRouter(tags=["stateless"])


@router.get("/rules", response_model=responses.Rules)
def get_rules(app_state: AppStateDep) -> Json:
    """The drawing rules, the tables on offer and the catalogue of bets."""
    return stateless.get_rules(app_state)


@router.post("/total", response_model=responses.AddedHand)
def add_hand(body: requests.HandToAdd) -> Json:
    """Add up a hand."""
    return stateless.add_hand(body.cards)


@router.post("/explain", response_model=responses.ExplainedCoup)
def explain_coup(app_state: AppStateDep, body: requests.CoupToExplain) -> Json:
    """Explain a coup, finished or not, and settle any stakes on it."""
    return stateless.explain_coup(app_state, **body.model_dump())


@router.post("/odds", response_model=responses.Odds)
def price_bets(app_state: AppStateDep, body: requests.BetsToPrice) -> Json:
    """Price bets exactly, as `baccarat odds` does."""
    return stateless.price_bets(app_state, **body.model_dump())


@router.post("/roads", response_model=responses.Roads)
def chart_results(body: requests.ResultsToChart) -> Json:
    """The five roads and the ask road for any results."""
    return stateless.chart_results(body.results)
